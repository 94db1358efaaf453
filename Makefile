# Each target first installs what it lacks, and says so: see tools/need.
# With NEED=true nothing is installed.
NEED := tools/need
SHELL := bash
export PATH := $(CURDIR)/.tools/go/bin:$(CURDIR)/.tools/bin:$(CURDIR)/.tools/venv/bin:$(PATH)
# Packages must not name the folder that they were built in. Other targets do likewise, to share what is compiled.
export GOFLAGS := $(GOFLAGS) -trimpath
# The linter follows cached cgo output back to its source, which trimming would let be another clone's.
# The camera goes with it, so that OpenCV compiles once.
UNTRIMMED := GOFLAGS="$(GOFLAGS) -trimpath=false"
unexport GOROOT

# What needs a C compiler: the microphone, and acoustic models in ONNX.
TAGS := portaudio,onnx
ONNXRUNTIME := 1.24.2

MICROPHONE_NEEDS := apt:gcc apt:libc6-dev apt:pkgconf apt:portaudio19-dev
TEST_NEEDS := apt:praat $(MICROPHONE_NEEDS) apt:pulseaudio apt:pulseaudio-utils apt:libasound2-plugins \
	apt:espeak-ng apt:hunspell apt:hunspell-sk apt:sox apt:flac apt:irstlm apt:sctk \
	apt:iproute2 apt:mosquitto apt:mosquitto-clients apt:chromium pip:jiwer==4.0.0 pip:pyjulius3==0.4 pip:onnx==1.24.0 \
	pip:soundfile==0.14.0 pip:soxr==1.1.0
PACKAGE_NEEDS := $(MICROPHONE_NEEDS) apt:git $(if $(filter aarch64,$(shell uname -m)),\
	apt:gcc-x86-64-linux-gnu apt:libc6-dev-amd64-cross,apt:gcc-aarch64-linux-gnu apt:libc6-dev-arm64-cross)
CAMERA_NEEDS := apt:g++ apt:pkgconf apt:libopencv-dev apt:opencv-data
LINT_NEEDS := $(MICROPHONE_NEEDS) $(CAMERA_NEEDS) \
	go:github.com/golangci/golangci-lint/v2/cmd/golangci-lint@v2.12.2 pip:ruff==0.17.8 pip:mypy==2.5.0 pip:numpy==2.4.6
BENCH_NEEDS := $(TEST_NEEDS) apt:pocketsphinx apt:pocketsphinx-en-us apt:dict-gcide apt:time apt:ffmpeg

# sources lists the files that match a pattern, outside hidden and working folders.
sources = $(shell find . \( -name '.?*' -o -path ./recipe/work \) -prune -o -name '$(1)' -print)
PYTHON_SOURCE = $(filter-out %_test.py,$(foreach f,$(call sources,*.py),$(if $(findstring /testdata/,$(f)),,$(f))))

.PHONY: build program camera onnxruntime run test lint cross package test-package bench clean

build: program
	@$(MAKE) --no-print-directory camera || echo "bin/povel is built, and works without the camera: see docs/camera.md." >&2

# With PortAudio, which the microphone and the loudspeaker need, if that can be had.
program:
	@$(NEED) go
	@if $(NEED) $(MICROPHONE_NEEDS) && pkg-config --exists portaudio-2.0; \
	then set -x; CGO_ENABLED=1 go build -tags $(TAGS) -o bin/povel ./cmd/povel; \
	else echo "PortAudio is missing, so bin/povel will take files and pipes but no microphone." >&2; \
		set -x; CGO_ENABLED=0 go build -o bin/povel ./cmd/povel; fi

# The only program that links OpenCV. Its first build takes a few minutes.
camera:
	@$(NEED) go $(CAMERA_NEEDS)
	$(UNTRIMMED) CGO_ENABLED=1 go build -tags opencv -o bin/povel-camera ./cmd/povel-camera

# The library that --am loads for a model in ONNX. Povel finds it beside itself.
onnxruntime:
	@$(NEED) pip:onnxruntime==$(ONNXRUNTIME)
	mkdir -p bin
	ln -sf $(CURDIR)/.tools/venv/lib/python*/site-packages/onnxruntime/capi/libonnxruntime.so.$(ONNXRUNTIME) bin/libonnxruntime.so.1

run:
	@$(NEED) go apt:espeak-ng
	@$(MAKE) --no-print-directory program
	bin/povel listen --verbose --or-script examples/drive.txt

test: export POVEL_ONNXRUNTIME ?= $(CURDIR)/bin/libonnxruntime.so.1
test: camera onnxruntime
	@$(NEED) go $(TEST_NEEDS)
	CGO_ENABLED=0 go test $$(go list ./... | grep -vx povel/docs)
	CGO_ENABLED=1 go test -tags $(TAGS) -run SoundCard ./internal/mic ./internal/record ./internal/headunit/...
	PATH=$$PATH:$(CURDIR)/bin CGO_ENABLED=1 go test -tags $(TAGS) ./internal/onnx/... ./docs
	python3 -m unittest discover -s recipe -p recipe_test.py
	$(UNTRIMMED) CGO_ENABLED=1 go test -tags opencv ./cmd/povel-camera

lint:
	@$(NEED) go $(LINT_NEEDS)
	@! gofmt -l $(call sources,*.go) | sed 's/$$/: run gofmt/' | grep .
	$(UNTRIMMED) go vet ./...
	$(UNTRIMMED) CGO_ENABLED=1 golangci-lint run --build-tags $(TAGS),opencv
	ruff check .
	ruff format --check .
	$(if $(PYTHON_SOURCE),mypy $(PYTHON_SOURCE))

# Head units are Arm. Vet and the emulator check the assembly that only they run.
cross:
	@$(NEED) go apt:qemu-user
	CGO_ENABLED=0 GOOS=linux GOARCH=arm64 go build -o bin/povel-linux-arm64 ./cmd/povel
	CGO_ENABLED=0 GOOS=linux GOARCH=arm64 go vet ./internal/kernel
	CGO_ENABLED=0 GOOS=linux GOARCH=arm64 go test -exec qemu-aarch64 ./internal/kernel

package:
	@$(NEED) go $(PACKAGE_NEEDS)
	packaging/build dist $(TAGS)

test-package: package
	@$(NEED) apt:lintian apt:systemd apt:qemu-user apt:espeak-ng
	POVEL_PACKAGES=$(CURDIR)/dist CGO_ENABLED=0 go test -count=1 ./packaging

bench:
	@$(NEED) go $(BENCH_NEEDS)
	@$(MAKE) --no-print-directory build
	go run ./bench $(ARGS)

clean:
	rm -rf bin dist .tools
