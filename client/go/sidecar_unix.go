//go:build unix

package sessiondb

import (
	"os/exec"
	"syscall"
)

// detach keeps Ctrl-C from stopping the server while this process still has last writes to make.
func detach(process *exec.Cmd) { process.SysProcAttr = &syscall.SysProcAttr{Setpgid: true} }

// The command may be a launcher, with the server as its child.
func killGroup(process *exec.Cmd) { syscall.Kill(-process.Process.Pid, syscall.SIGKILL) }
