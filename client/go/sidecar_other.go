//go:build !unix

package sessiondb

import "os/exec"

// These systems have no process groups.

func detach(*exec.Cmd) {}

func killGroup(process *exec.Cmd) { process.Process.Kill() }
