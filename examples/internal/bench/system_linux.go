package main

import (
	"fmt"
	"os"
	"regexp"
	"runtime"
	"strconv"
	"strings"

	"golang.org/x/sys/unix"

	"github.com/folderkit/folderkit/smm/disk"
)

func syncDisk(dir string) error {
	f, err := os.Open(dir)
	if err != nil {
		return err
	}
	defer f.Close()
	return unix.Syncfs(int(f.Fd()))
}

func renameNoReplace(from, to string) error {
	return unix.Renameat2(unix.AT_FDCWD, from, unix.AT_FDCWD, to, unix.RENAME_NOREPLACE)
}

// peakMemory returns the most that a running process has had resident. The
// figure that wait4 gives would not do: it counts this process's memory too,
// which the child shared until it called exec.
func peakMemory(pid int) memory { return procMemory(fmt.Sprintf("/proc/%d/status", pid), "VmHWM") }

func procMemory(file, key string) memory {
	kib, _ := strconv.Atoi(strings.TrimSuffix(procField(file, key), " kB"))
	return memory(kib) << 10
}

func procField(file, key string) string {
	data, _ := os.ReadFile(file)
	if m := regexp.MustCompile(`(?m)^` + key + `\s*:\s*(.*)$`).FindSubmatch(data); m != nil {
		return string(m[1])
	}
	return ""
}

func describeSystem(dir string) string {
	kernel, _ := os.ReadFile("/proc/sys/kernel/osrelease")
	return fmt.Sprintf("%d cores of %s %s, %.0f GiB, Linux %s, %s",
		runtime.NumCPU(), runtime.GOARCH, procField("/proc/cpuinfo", "model name"),
		float64(procMemory("/proc/meminfo", "MemTotal"))/(1<<30), strings.TrimSpace(string(kernel)), filesystemOf(dir))
}

func filesystemOf(dir string) string {
	mounts, _ := os.ReadFile("/proc/self/mounts")
	kind, longest := "an unknown filesystem", 0
	for line := range strings.Lines(string(mounts)) {
		if f := strings.Fields(line); len(f) > 2 && len(f[1]) >= longest {
			if _, ok := disk.Within(f[1], dir); ok {
				kind, longest = f[2], len(f[1])
			}
		}
	}
	return kind
}
