// Package browsertest drives headless Chromium for tests. Each method fails the test when it cannot do its work,
// and waits for conditions instead of sleeping.
//
// CHROMIUM names the browser when it is not on the PATH. With SCREENSHOTS set to a folder, Screenshot saves there.
package browsertest

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/cdproto/browser"
	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/log"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/chromedp"
)

// patience is generous, since a test machine may be very busy; only a failing test waits this long.
const patience = 60 * time.Second

// Tab is one tab of a browser.
type Tab struct {
	// Context is the tab's chromedp context, for what the methods do not cover.
	Context context.Context

	t        testing.TB
	mu       sync.Mutex
	errors   []string
	requests []string
}

// Missing skips a test that lacks a program, and fails it under CI=true.
func Missing(t testing.TB, what string) {
	t.Helper()
	if os.Getenv("CI") == "true" {
		t.Fatalf("this test needs %s", what)
	}
	t.Skipf("skipped: this test needs %s", what)
}

// Open starts a browser with an empty profile, which ends with the test, and returns its tab: 1440×900, light.
func Open(t testing.TB) *Tab {
	t.Helper()
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(findChromium(t)), chromedp.DisableGPU,
		chromedp.Flag("disable-quic", true), chromedp.Flag("disable-component-update", true),
		chromedp.Flag("no-proxy-server", true), chromedp.Flag("no-sandbox", os.Geteuid() == 0),
		// Whatever a page under test names, the browser reaches nothing but this machine. rebound.test plays DNS rebinding.
		chromedp.Flag("host-resolver-rules", "MAP rebound.test 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost"))
	allocator, stop := chromedp.NewExecAllocator(context.Background(), options...)
	t.Cleanup(stop)
	return newTab(allocator, t)
}

func findChromium(t testing.TB) string {
	t.Helper()
	for _, name := range []string{
		os.Getenv("CHROMIUM"), "chromium", "chromium-browser", "google-chrome", "chrome",
		"/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
	} {
		if path, err := exec.LookPath(name); err == nil {
			return path
		}
	}
	Missing(t, "Chromium, on the PATH or in CHROMIUM")
	return ""
}

func newTab(parent context.Context, t testing.TB) *Tab {
	t.Helper()
	ctx, stop := chromedp.NewContext(parent)
	t.Cleanup(stop)
	tab := &Tab{Context: ctx, t: t}
	if err := chromedp.Listen(ctx, tab.record); err != nil {
		t.Fatalf("starting Chromium: %v", err)
	}
	Call(tab, emulation.SetFocusEmulationEnabled, emulation.SetFocusEmulationEnabledParams{Enabled: true})
	tab.Resize(1440, 900)
	tab.Dark(false)
	return tab
}

func (tab *Tab) record(event any) {
	tab.mu.Lock()
	defer tab.mu.Unlock()
	switch event := event.(type) {
	case *network.EventRequestWillBeSent:
		tab.requests = append(tab.requests, event.Request.URL)
	case *runtime.EventExceptionThrown:
		text := event.ExceptionDetails.Text
		if thrown := event.ExceptionDetails.Exception; thrown != nil {
			text += " " + thrown.Description
		}
		tab.errors = append(tab.errors, text)
	case *log.EventEntryAdded:
		if event.Entry.Level == "error" {
			tab.errors = append(tab.errors, event.Entry.Text+" "+event.Entry.URL)
		}
	}
}

// Errors lists the uncaught exceptions, failed requests and Content-Security-Policy violations so far.
func (tab *Tab) Errors() []string {
	tab.mu.Lock()
	defer tab.mu.Unlock()
	return slices.Clone(tab.errors)
}

// Requests lists the addresses asked for so far.
func (tab *Tab) Requests() []string {
	tab.mu.Lock()
	defer tab.mu.Unlock()
	return slices.Clone(tab.requests)
}

// Run runs a chromedp action.
func Run[T any](tab *Tab, what string, action chromedp.Action[T]) T {
	tab.t.Helper()
	ctx, stop := context.WithTimeout(tab.Context, patience)
	defer stop()
	result, err := chromedp.Run(ctx, action)
	if err != nil {
		tab.t.Fatalf("%s: %v\nthe page's errors: %q", what, err, tab.Errors())
	}
	return result
}

// Call sends a command of the DevTools protocol.
func Call[P, R any](tab *Tab, command cdp.Command[P, R], params P) R {
	tab.t.Helper()
	return Run(tab, fmt.Sprintf("%T", params), func(ctx context.Context, _ *chromedp.Target) (R, error) {
		return chromedp.Call(ctx, command, params)
	})
}

// Eval returns the value of a JavaScript expression, waiting for it if it is a promise.
func Eval[T any](tab *Tab, expression string) T {
	tab.t.Helper()
	return Run(tab, expression[:min(len(expression), 200)], chromedp.Evaluate[T](expression, chromedp.EvalAwaitPromise))
}

// Quote writes a Go value as JavaScript.
func Quote(value any) string {
	encoded, _ := json.Marshal(value)
	return string(encoded)
}

// Go opens an address, and waits until its page has loaded.
func (tab *Tab) Go(address string) {
	tab.t.Helper()
	Run(tab, "opening "+address, chromedp.Navigate(address))
}

// Wait waits until a JavaScript expression is truthy. The page may load again meanwhile.
func (tab *Tab) Wait(condition string) {
	tab.t.Helper()
	ctx, stop := context.WithTimeout(tab.Context, patience)
	defer stop()
	for {
		met, err := chromedp.Run(ctx, chromedp.Evaluate[bool]("Boolean("+condition+")"))
		if met {
			return
		}
		select {
		case <-ctx.Done():
			tab.t.Fatalf("never true: %s (%v)\nthe page's errors: %q\nits text: %.2000s", condition, err, tab.Errors(), tab.Text("body"))
		case <-time.After(25 * time.Millisecond):
		}
	}
}

// WaitText waits until an element that matches the selector holds the text.
func (tab *Tab) WaitText(selector, text string) {
	tab.t.Helper()
	tab.Wait(fmt.Sprintf("[...document.querySelectorAll(%s)].some(e => e.textContent.includes(%s))", Quote(selector), Quote(text)))
}

// Texts returns the text of every element that matches.
func (tab *Tab) Texts(selector string) []string {
	tab.t.Helper()
	return Eval[[]string](tab, fmt.Sprintf("[...document.querySelectorAll(%s)].map(e => e.textContent)", Quote(selector)))
}

// Text returns the text of the first element that matches.
func (tab *Tab) Text(selector string) string {
	tab.t.Helper()
	return Eval[string](tab, fmt.Sprintf("document.querySelector(%s).textContent", Quote(selector)))
}

// Visible reports whether an element matches and is rendered.
func (tab *Tab) Visible(selector string) bool {
	tab.t.Helper()
	return Eval[bool](tab, fmt.Sprintf("document.querySelector(%s)?.checkVisibility() ?? false", Quote(selector)))
}

// Click clicks an element with the mouse, once it is visible.
func (tab *Tab) Click(selector string) {
	tab.t.Helper()
	element := "document.querySelector(" + Quote(selector) + ")"
	tab.Wait(element + "?.checkVisibility()")
	// In the middle of the window, so that the sticky header is not in the way.
	point := Eval[[2]float64](tab, `(e => {
		e.scrollIntoView({block: "center"});
		const box = e.getClientRects()[0];
		return [box.x + box.width / 2, box.y + box.height / 2];
	})(`+element+")")
	Run(tab, "clicking "+selector, chromedp.MouseClickXY(point[0], point[1]))
}

// Type replaces the text of a field, as a paste would.
func (tab *Tab) Type(selector, text string) {
	tab.t.Helper()
	Eval[bool](tab, fmt.Sprintf(`(e => { e.focus(); e.select(); return document.execCommand("insertText", false, %s) })(document.querySelector(%s))`,
		Quote(text), Quote(selector)))
}

// Press sends keys, such as kb.Enter, to the focused element.
func (tab *Tab) Press(keys string, modifiers ...chromedp.Modifier) {
	tab.t.Helper()
	Run(tab, "pressing "+Quote(keys), chromedp.KeyEvent(keys, chromedp.KeyModifiers(modifiers...)))
}

// Clipboard returns what was last copied.
func (tab *Tab) Clipboard() string {
	tab.t.Helper()
	Run(tab, "allowing the clipboard", chromedp.Func(func(ctx context.Context, _ *chromedp.Target) error {
		_, err := chromedp.CallBrowser(ctx, browser.SetPermission, browser.SetPermissionParams{
			Permission: &browser.PermissionDescriptor{Name: "clipboard-read"}, Setting: "granted",
		})
		return err
	}))
	return Eval[string](tab, "navigator.clipboard.readText()")
}

// Resize sets the size of the window.
func (tab *Tab) Resize(width, height int64) {
	tab.t.Helper()
	Run(tab, "resizing", chromedp.EmulateViewport(width, height))
}

// Dark sets the system's colour scheme.
func (tab *Tab) Dark(dark bool) {
	tab.t.Helper()
	scheme := map[bool]string{false: "light", true: "dark"}[dark]
	Call(tab, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{
		Features: []*emulation.MediaFeature{{Name: "prefers-color-scheme", Value: scheme}},
	})
}

// Scripts switches the page's own scripts on or off. Eval works either way.
func (tab *Tab) Scripts(on bool) {
	tab.t.Helper()
	Call(tab, emulation.SetScriptExecutionDisabled, emulation.SetScriptExecutionDisabledParams{Value: !on})
}

// Screenshot saves what the window shows as NAME.png, when SCREENSHOTS names a folder.
func (tab *Tab) Screenshot(name string) {
	tab.t.Helper()
	if dir := os.Getenv("SCREENSHOTS"); dir != "" {
		Call(tab, page.BringToFront, struct{}{})
		if err := os.WriteFile(filepath.Join(dir, name+".png"), Run(tab, "screenshot", chromedp.CaptureScreenshot()), 0o666); err != nil {
			tab.t.Fatal(err)
		}
	}
}
