package sessiondb_test

import "syscall"

// A test that panics runs no clean-up, and would leave its servers behind.
func init() { sidecarAttributes.Pdeathsig = syscall.SIGKILL }
