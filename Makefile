# Two modules: the product here, and the lab, a disposable Kubernetes control plane, in lab/.

export KUBEPIER_DOCS_BIN := $(CURDIR)/bin/kubepier-docs
export KUBEPIER_LAB_BIN := $(CURDIR)/bin/kubepier-lab

.PHONY: build lab demo test test-fixes bench record test-install test-servers dist

build:
	@test -x bin/kubepier-docs || echo "Building kubepier-docs. The first time this downloads and compiles kubectl's code: a few minutes." >&2
	@go build -ldflags="-s -w" -o bin/ ./cmd/kubepier-docs

lab:
	@test -x bin/kubepier-lab || echo "Building the lab. The first time this compiles a Kubernetes control plane: about 10 minutes on two cores." >&2
	@go build -C lab -ldflags="-s -w" -o ../bin/ ./cmd/kubepier-lab

# --kubeconfig puts the lab's file into the commands that the page offers to copy.
demo: build lab
	@bin/kubepier-lab up -- sh -c 'exec bin/kubepier-docs serve --cluster --kubeconfig "$$KUBECONFIG" --addr 127.0.0.1:0 \
		--page "pod-pending/?NAMESPACE=loja&POD=relatorios" $$(test -t 2 && echo --open)'

# The lab's tests run the two binaries, which Go's test cache cannot see: hence -count=1. The scenarios take
# longest, so they start first.
test: build lab
	@command -v chromium chromium-browser google-chrome >/dev/null || test -n "$$CHROMIUM" || \
		echo "Chromium is not installed: the browser tests are skipped (and fail under CI=true)." >&2
	@test -d node_modules/axe-core || echo "axe-core is not installed (npm ci): the tests that check accessibility are skipped." >&2
	@test -d node_modules/@modelcontextprotocol/sdk || echo "The MCP client is not installed (npm ci): the tests of mcp are skipped." >&2
	go test -vet=off ./...
	go test -C lab -vet=off -count=1 -timeout 30m ./scenario ./...

# Every fix that a scenario's state offers, each on a fresh copy of that state. SCENARIOS names only some.
test-fixes: build lab
	bin/kubepier-lab test --all-fixes --jobs 3 --timeout 1m $(SCENARIOS)

# Each benchmark repeats its own work, hence 1x. ONLY is a pattern that picks some of them.
ONLY := .
bench: build lab
	go test -C lab -vet=off -run '^$$' -bench '$(ONLY)' -benchtime 1x -timeout 60m ./bench

# These compile the product again, as a release does: too slow for `make test`.
test-install: lab
	go test -C lab -vet=off -count=1 -timeout 60m -tags install ./e2e/install

# SERVERS is a folder that holds another release's kube-apiserver, kube-scheduler and kube-controller-manager.
test-servers: build lab
	@test -n "$(SERVERS)" || { echo "Name the folder of the servers: make test-servers SERVERS=DIR" >&2; exit 2; }
	bin/kubepier-docs rbac > bin/role.yaml
	KUBEPIER_LAB_SERVERS="$(SERVERS)" bin/kubepier-lab test --jobs 2 --timeout 1m --role bin/role.yaml

# --git-dir keeps an unpacked source from taking the version of a repository around it.
VERSION = $(shell git --git-dir=.git describe --tags --always --dirty 2>/dev/null || echo devel)
TARGETS := linux/amd64 linux/arm64 darwin/amd64 darwin/arm64 windows/amd64 windows/arm64
DIST := dist
dist:
	@echo "Building $(TARGETS). The first time, each takes about 5 minutes on two cores." >&2
	@go run ./hack/dist -version "$(VERSION)" -out "$(DIST)" $(TARGETS)

record: build lab
	bin/kubepier-lab record
	bin/kubepier-lab up -- bin/kubepier-docs snapshot -A --force --out demo.zip
	go test -C lab -vet=off -count=1 ./e2e/agent -run Manual -update
