package cluster

import (
	"fmt"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"testing"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/client-go/kubernetes/scheme"
)

var omittedOfPods = []string{"metadata.annotations", "spec.containers.env", "spec.volumes.projected"}

func briefPod(name string) corev1.Pod {
	return corev1.Pod{
		ObjectMeta: metav1.ObjectMeta{Name: name, Namespace: "loja", Labels: map[string]string{"env": "kept"}},
		Spec: corev1.PodSpec{
			Containers: []corev1.Container{{Name: "app", Image: strings.Repeat("long", 100)}, {Name: "proxy"}},
			Volumes:    []corev1.Volume{{Name: "token"}, {Name: "cache", VolumeSource: corev1.VolumeSource{EmptyDir: &corev1.EmptyDirVolumeSource{}}}},
		},
	}
}

// pagedPods serves three Pods, one a page. It drops the list once, at the last page.
func pagedPods(t *testing.T, media string) *server {
	serializer, _ := runtime.SerializerInfoForMediaType(scheme.Codecs.SupportedMediaTypes(), media)
	isDropped := false
	return newServer(t, func(w http.ResponseWriter, r *http.Request) {
		page, _ := strconv.Atoi(r.URL.Query().Get("continue"))
		if page == 2 && !isDropped {
			isDropped = true
			w.WriteHeader(http.StatusGone)
			return
		}
		pod := briefPod(fmt.Sprint("web-", page))
		pod.Annotations, pod.ManagedFields = map[string]string{"a": "b"}, []metav1.ManagedFieldsEntry{{Manager: "kubelet"}}
		pod.Spec.Containers[1].Env, pod.Spec.Volumes[0].Projected = []corev1.EnvVar{{Name: "A"}}, &corev1.ProjectedVolumeSource{}
		list := &corev1.PodList{Items: []corev1.Pod{pod}}
		if page < 2 {
			list.Continue = strconv.Itoa(page + 1)
		}
		w.Header().Set("Content-Type", media)
		if err := scheme.Codecs.EncoderForVersion(serializer.Serializer, corev1.SchemeGroupVersion).Encode(list, w); err != nil {
			t.Error(err)
		}
	})
}

func readerOf(t *testing.T, s *server, share *Share) *Reader {
	t.Helper()
	reader, err := connect(t, s.URL, 0).NewSession(CheckBudget).NewReader(t.Context(), share)
	if err != nil {
		t.Fatal(err)
	}
	return reader
}

func TestTypedObjectsAreTheSameInEveryForm(t *testing.T) {
	want := []corev1.Pod{briefPod("web-0"), briefPod("web-1"), briefPod("web-2")}
	for name, test := range map[string]struct {
		media string
		share *Share
	}{
		"protobuf": {runtime.ContentTypeProtobuf, nil}, "JSON": {runtime.ContentTypeJSON, nil}, "a scan's list": {runtime.ContentTypeJSON, &Share{AllNamespaces: true}},
	} {
		s := pagedPods(t, test.media)
		reader := readerOf(t, s, test.share)
		if test.share != nil {
			if items, failure := reader.Find(Query{Resource: podResource}); len(items) != len(want) {
				t.Errorf("%s has %d items: %v", name, len(items), failure)
			}
		}
		var got []corev1.Pod
		failure := EachTyped(reader, Query{Resource: podResource}, omittedOfPods, func(pod *corev1.Pod) { got = append(got, *pod) })
		if failure != nil || !equality.Semantic.DeepEqual(got, want) || len(s.seen()) != 6 {
			t.Errorf("%s: %d requests gave %+v, %v", name, len(s.seen()), got, failure)
		}
	}
}

func TestProtobufThatIsNotTheWholeListIsAFailure(t *testing.T) {
	serializer, _ := runtime.SerializerInfoForMediaType(scheme.Codecs.SupportedMediaTypes(), runtime.ContentTypeProtobuf)
	encode := func(list runtime.Object) string {
		return runtime.EncodeOrDie(scheme.Codecs.EncoderForVersion(serializer.Serializer, corev1.SchemeGroupVersion), list)
	}
	whole := encode(&corev1.PodList{Items: []corev1.Pod{briefPod("web")}})
	for _, body := range []string{string(protobufMagic), whole[:len(whole)/2], encode(&corev1.NodeList{}), encode(&metav1.Status{})} {
		s := newServer(t, func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, body) })
		if EachTyped(readerOf(t, s, nil), Query{Resource: podResource}, nil, func(*corev1.Pod) {}) == nil {
			t.Errorf("%q passed for a list of Pods", body)
		}
	}
}

func TestANamespacesScanListsTheOthersOnlyAfterManyQuestions(t *testing.T) {
	s := newServer(t, func(w http.ResponseWriter, _ *http.Request) {
		fmt.Fprint(w, `{"kind":"PodList","apiVersion":"v1","items":[]}`)
	})
	reader := readerOf(t, s, &Share{})
	for i := range 4 * maxOutside {
		if _, failure := reader.Find(Query{Resource: podResource, Fields: fmt.Sprint("spec.nodeName=agent-", i/2)}); failure != nil {
			t.Fatal(failure)
		}
	}
	wide := slices.IndexFunc(s.seen(), func(r *http.Request) bool { return !r.URL.Query().Has("fieldSelector") })
	if wide != maxOutside || len(s.seen()) != maxOutside+1 {
		t.Errorf("of %d requests, number %d was for all Pods", len(s.seen()), wide)
	}
}
