package report

import "kubepier-docs/internal/diagnose/result"

// builtin introduces the causes of the built-in guide that judged for a page, with the command that runs it whole.
func (r Report) builtin(m medium, res *result.Result) {
	builtin := res.Builtin
	m.gap()
	m.paragraph(plain, r.Builtin(res))
	if !builtin.IsReplaced && builtin.Target != nil && builtin.Target.Found {
		m.command("sh", r.rerun(builtin.Target.Namespace, builtin.Guide, builtin.Target.Value))
	}
}
