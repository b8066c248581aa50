package stage

import (
	"context"
	"fmt"

	authenticationv1 "k8s.io/api/authentication/v1"
	authorizationv1 "k8s.io/api/authorization/v1"
	corev1 "k8s.io/api/core/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"kubepier-docs/lab/controlplane"
)

// Grant describes a user with only the given rights. The audit counts every such user as a reader.
type Grant struct {
	Name  string
	Rules []rbacv1.PolicyRule
	// Namespace confines the rules to one namespace.
	Namespace string
	// Token asks for a bearer token in place of a client certificate. The user is then a service account in kube-system.
	Token bool
}

// Read is a rule that allows get and list of resources in one API group, "" being the core one.
func Read(group string, resources ...string) rbacv1.PolicyRule {
	return rbacv1.PolicyRule{Verbs: []string{"get", "list"}, APIGroups: []string{group}, Resources: resources}
}

// AddUser returns once the user's rights are in force. Reset takes them away.
func (c *Cluster) AddUser(ctx context.Context, grant Grant) (user controlplane.User, err error) {
	if grant.Token {
		user, err = c.serviceAccountUser(ctx, grant.Name)
	} else {
		user, err = c.CertificateUser(grant.Name)
	}
	if err != nil {
		return user, err
	}
	if err := c.bind(ctx, user.Name, grant); err != nil {
		return user, err
	}
	return user, Poll(ctx, func(ctx context.Context) error { return c.inForce(ctx, user.Name, grant) })
}

func (c *Cluster) serviceAccountUser(ctx context.Context, name string) (controlplane.User, error) {
	accounts := c.Client.CoreV1().ServiceAccounts(metav1.NamespaceSystem)
	if _, err := accounts.Create(ctx, &corev1.ServiceAccount{ObjectMeta: metav1.ObjectMeta{Name: name}}, metav1.CreateOptions{}); err != nil {
		return controlplane.User{}, err
	}
	token, err := accounts.CreateToken(ctx, name, &authenticationv1.TokenRequest{}, metav1.CreateOptions{})
	if err != nil {
		return controlplane.User{}, err
	}
	return c.TokenUser("system:serviceaccount:kube-system:"+name, token.Status.Token)
}

func (c *Cluster) bind(ctx context.Context, user string, grant Grant) error {
	rbac, options := c.Client.RbacV1(), metav1.CreateOptions{}
	name := metav1.ObjectMeta{Name: "kubepier-lab:" + grant.Name}
	if _, err := rbac.ClusterRoles().Create(ctx, &rbacv1.ClusterRole{ObjectMeta: name, Rules: grant.Rules}, options); err != nil {
		return err
	}
	role := rbacv1.RoleRef{APIGroup: rbacv1.GroupName, Kind: "ClusterRole", Name: name.Name}
	subjects := []rbacv1.Subject{{APIGroup: rbacv1.GroupName, Kind: rbacv1.UserKind, Name: user}}
	if grant.Namespace == "" {
		_, err := rbac.ClusterRoleBindings().Create(ctx, &rbacv1.ClusterRoleBinding{ObjectMeta: name, RoleRef: role, Subjects: subjects}, options)
		return err
	}
	if err := c.EnsureNamespace(ctx, grant.Namespace); err != nil {
		return err
	}
	_, err := rbac.RoleBindings(grant.Namespace).Create(ctx, &rbacv1.RoleBinding{ObjectMeta: name, RoleRef: role, Subjects: subjects}, options)
	return err
}

// inForce asks the authorizer about one right: a role takes effect as a whole.
func (c *Cluster) inForce(ctx context.Context, user string, grant Grant) error {
	for _, rule := range grant.Rules {
		if len(rule.Resources) == 0 || len(rule.ResourceNames) > 0 {
			continue
		}
		review, err := c.Client.AuthorizationV1().SubjectAccessReviews().Create(ctx, &authorizationv1.SubjectAccessReview{
			Spec: authorizationv1.SubjectAccessReviewSpec{User: user, ResourceAttributes: &authorizationv1.ResourceAttributes{
				Namespace: grant.Namespace, Verb: rule.Verbs[0], Group: rule.APIGroups[0], Resource: rule.Resources[0],
			}},
		}, metav1.CreateOptions{})
		if err == nil && !review.Status.Allowed {
			return fmt.Errorf("%s may not %s %s", user, rule.Verbs[0], rule.Resources[0])
		}
		return err
	}
	return nil
}
