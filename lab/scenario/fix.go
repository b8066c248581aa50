package scenario

import (
	"context"
	"errors"

	"mvdan.cc/sh/v3/interp"
)

type fix struct {
	patience
	ID    string            `yaml:"id,short"`
	Vars  map[string]string `yaml:"vars"`
	Fails bool              `yaml:"fails"`
}

func (f *fix) validate() error { return required(f.ID != "", "id") }

func (f *fix) play(ctx context.Context, r *run) error {
	got, err := r.check(ctx, r.reader, f.Vars)
	if err != nil {
		return err
	}
	text, err := got.fix(f.ID)
	if err != nil {
		return err
	}
	stdout, stderr, err := paste(ctx, r.cluster.Plane, text)
	// Only a command's own failure can be the one that the scenario means.
	_, exited := errors.AsType[interp.ExitStatus](err)
	if err := judge(ctx, err, f.Fails && (exited || err == nil), text+"\n"+stdout+stderr); err != nil || !r.Record {
		return err
	}
	return r.record(ctx, r.reader, stdout, r.Guide, "--scenario", r.Name, "--fix", f.ID)
}
