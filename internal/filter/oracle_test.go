package filter

import (
	"bytes"
	"errors"
	"flag"
	"math/rand/v2"
	"os"
	"os/exec"
	"strings"
	"testing"
)

var (
	seed  = flag.Uint64("seed", 1, "seed of the generated commands and inputs")
	scale = flag.Int("scale", 1, "multiplies the number of generated commands")
)

type result struct {
	stdout, stderr string
	exitCode       int
}

func run(f Filter, input string) result {
	var stdout, stderr strings.Builder
	code := f([]byte(input), &stdout, &stderr)
	return result{stdout.String(), stderr.String(), code}
}

func mustCompile(t testing.TB, command ...string) Filter {
	t.Helper()
	f, err := Compile(command[0], command[1:])
	if err != nil {
		t.Fatalf("%q: %v", command, err)
	}
	return f
}

// oracle is the real program that a filter must agree with.
type oracle struct {
	t             *testing.T
	name, program string
	version       string
}

func newOracle(t *testing.T, name string) oracle {
	t.Helper()
	t.Parallel()
	o := oracle{t: t, name: name, program: name}
	if name == "awk" {
		o.program = "gawk"
	}
	version, err := exec.Command(o.program, "--version").Output()
	if o.version = string(version); err != nil || name != "jq" && !strings.Contains(o.version, "GNU") {
		if os.Getenv("CI") == "true" {
			t.Fatalf("the real %s is not installed", o.program)
		}
		t.Skipf("the real %s is not installed", o.program)
	}
	return o
}

func (o oracle) run(args []string, input string) result {
	var stdout, stderr bytes.Buffer
	cmd := exec.Command(o.program, args...)
	cmd.Env, cmd.Dir = []string{"LC_ALL=C.UTF-8", "TZ=UTC"}, os.TempDir()
	cmd.Stdin, cmd.Stdout, cmd.Stderr = strings.NewReader(input), &stdout, &stderr
	var exit *exec.ExitError
	if err := cmd.Run(); err != nil && !errors.As(err, &exit) {
		o.t.Fatal(err)
	}
	return result{stdout.String(), stderr.String(), cmd.ProcessState.ExitCode()}
}

func (o oracle) compare(f Filter, args []string, input string) {
	o.t.Helper()
	got, want := run(f, input), o.run(args, input)
	if got.stdout != want.stdout || got.exitCode != want.exitCode {
		o.t.Errorf("%s %q\ninput %q\n  got %#v\n want %#v", o.name, args, input, got, want)
	}
}

// agree runs commands that must compile, on each input.
func (o oracle) agree(commands [][]string, inputs ...string) {
	o.t.Helper()
	for _, args := range commands {
		f := mustCompile(o.t, append([]string{o.name}, args...)...)
		for _, input := range inputs {
			o.compare(f, args, input)
		}
	}
}

// agreeOnGenerated runs generated commands. One may be refused, but most must not be.
func (o oracle) agreeOnGenerated(count int, generate func(g generator) (args []string, input string)) {
	o.t.Helper()
	g := generator{rand.New(rand.NewPCG(*seed, 0))}
	count *= *scale
	refused := 0
	for range count {
		args, input := generate(g)
		if f, err := Compile(o.name, args); err != nil || strings.Contains(run(f, input).stderr, errSplitsCharacter.Error()) {
			refused++
		} else {
			o.compare(f, args, input)
		}
	}
	if refused > count/3 {
		o.t.Errorf("%d of %d generated commands were refused", refused, count)
	}
}

type generator struct{ *rand.Rand }

func (g generator) oneOf(choices ...string) string { return choices[g.IntN(len(choices))] }

// word picks from choices that are separated by spaces.
func (g generator) word(choices string) string { return g.oneOf(strings.Fields(choices)...) }

// some keeps each flag one time in four.
func (g generator) some(flags string) []string {
	var kept []string
	for _, f := range strings.Fields(flags) {
		if g.IntN(4) == 0 {
			kept = append(kept, f)
		}
	}
	g.Shuffle(len(kept), func(i, j int) { kept[i], kept[j] = kept[j], kept[i] })
	return kept
}

func (g generator) join(least, most int, separator string, part func() string) string {
	parts := make([]string, least+g.IntN(most-least+1))
	for i := range parts {
		parts[i] = part()
	}
	return strings.Join(parts, separator)
}

const cells = `a b ab aab abab A B web-1 web-10 web-2 Web_2 Running Pending 0/1 0 1 2 10 007 -3 -0 +4 1.5 1.50 .5 1e3 5m 250m 512Mi 2Gi 1k 0K
	v1.9.3 v1.10.0 v1.10.0~rc1 a.tar.gz .a . .. узел Узел УЗЕЛ под nó Nó não ação é <none> a:b a,b Events: (x) [y] a*b a+b a|b ^ $ \ {z} 日本`

// text is a ragged table, in which lines repeat, are empty, or lack the last newline.
func (g generator) text() string {
	line := ""
	text := g.join(0, 12, "\n", func() string {
		if g.IntN(5) > 0 {
			line = g.oneOf("", "", "", "  ", "\t") + g.join(0, 5, g.oneOf(" ", " ", "   ", "\t", ":", ","), func() string { return g.word(cells) })
		}
		return line
	})
	return text + g.oneOf("\n", "\n", "\n", "")
}

// pattern is a basic or an extended regular expression.
func (g generator) pattern(extended bool, depth int) string {
	operator := strings.NewReplacer("(", `\(`, ")", `\)`, "|", `\|`, "+", `\+`, "?", `\?`, "{", `\{`, "}", `\}`).Replace
	if extended {
		operator = func(text string) string { return text }
	}
	piece := func() string {
		atom := g.word(`a a b b e 1 0 у з е л У n ó ã Web ing - : . . \. \* \\ \$ \[ [ab] [^a] [a-e] [0-9] [^0-9] []a] [a-] [уó] [\.] [^[:space:]]
			[[:alpha:]] [[:upper:]] [[:lower:]] [[:digit:]] [[:punct:]] [[:alnum:]_] \w \W \s \S + ? | ^ $`)
		if extended && strings.Contains("+?|^$", atom) {
			atom = `\` + atom
		}
		if depth > 0 && g.IntN(5) == 0 {
			return operator("(") + g.pattern(extended, depth-1) + operator(")") + operator(g.oneOf("", "", "?"))
		}
		return atom + operator(g.oneOf("", "", "", "", "", "*", "+", "?", "{2}", "{1,2}", "{1,}"))
	}
	return g.join(1, 2, operator("|"), func() string {
		if depth == 0 || g.IntN(2) == 0 {
			return g.join(1, 3, "", piece)
		}
		// The C library misjudges a word edge next to a repetition, so these stand beside a plain character.
		return g.oneOf("", "^", `\<a`, `\<у`, `\bn`, `\Bе`, `\Bb`) + g.join(0, 2, "", piece) + g.oneOf("", "$", `b\>`, `л\>`, `ó\b`, `a\B`)
	})
}

const podTable = `NAMESPACE     NAME              READY   STATUS             RESTARTS      AGE   MEMORY
loja          relatórios-1      0/1     Pending            0             7m    512Mi
loja          web-10            1/1     Running            12 (3m ago)   2d    2Gi
loja          web-2             1/1     Running            3             2d    90Mi
kube-system   узел-агент        0/1     CrashLoopBackOff   104           45s   1Gi
`

const description = `Name:         web-2
Node:         agent-0/10.0.0.4
Labels:       app=web
Annotations:  nota: não há nó; узел недоступен
Taints:	node.kubernetes.io/unreachable:NoSchedule

Allocated resources:
  cpu                950m (47%)
  ephemeral-storage  0 (0%)
Events:
  Type     Reason            Message
  ----     ------            -------
  Warning  FailedScheduling  0/3 nodes are available: 3 Insufficient cpu.`
