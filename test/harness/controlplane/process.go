package controlplane

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"

	"example.com/fission-multitenant/test/harness/await"
)

// launcherScript becomes its program, keeping the process id, and leaves a guard behind that kills
// the program once the test is gone. envtest offers neither the id nor such a guard, and a test
// that panics or times out runs no clean-up.
const launcherScript = `#!/bin/sh
echo $$ >"$0.pid"
(while kill -0 $$; do kill -0 $PPID || kill -9 $$; sleep 1; done) </dev/null >/dev/null 2>&1 &
exec "$0.program" "$@"
`

func writeLauncher(path, program string) error {
	program, err := filepath.Abs(program)
	if err != nil {
		return err
	}
	if err := os.Symlink(program, path+".program"); err != nil {
		return err
	}
	// A child forked while the script is open for writing would make it "text file busy".
	syscall.ForkLock.RLock()
	defer syscall.ForkLock.RUnlock()
	return os.WriteFile(path, []byte(launcherScript), 0o700)
}

// killLaunched kills the program that the launcher last started, and waits until it is gone.
func killLaunched(launcher string) error {
	text, err := os.ReadFile(launcher + ".pid")
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	} else if err != nil {
		return err
	}
	pid, err := strconv.Atoi(strings.TrimSpace(string(text)))
	if err != nil {
		return err
	}
	err = poll(context.Background(), launcher+" to end", func(context.Context) error {
		if syscall.Kill(pid, syscall.SIGKILL) == nil {
			return errors.New("it still runs")
		}
		return nil
	})
	return errors.Join(err, os.Remove(launcher+".pid"))
}

// Process is a program that ends with the control plane, or with the test, at the latest.
type Process struct {
	command *exec.Cmd
	log     string
	done    chan struct{}
	exit    error
}

// StartProcess runs a program with env ("NAME=value") added to this process's environment, less
// whatever could lead it to another cluster.
func (c *ControlPlane) StartProcess(program string, args, env []string) (*Process, error) {
	dir, err := os.MkdirTemp(c.Dir, "process-")
	if err != nil {
		return nil, err
	}
	launcher := filepath.Join(dir, filepath.Base(program))
	if err := writeLauncher(launcher, program); err != nil {
		return nil, err
	}
	log, err := os.Create(launcher + ".log")
	if err != nil {
		return nil, err
	}
	defer log.Close()

	p := &Process{command: exec.Command(launcher, args...), log: log.Name(), done: make(chan struct{})}
	p.command.Stdout, p.command.Stderr = log, log
	p.command.Env = append(append(os.Environ(), "KUBECONFIG="+os.DevNull, "KUBERNETES_SERVICE_HOST="), env...)
	if err := p.command.Start(); err != nil {
		return nil, err
	}
	go func() {
		p.exit = p.command.Wait()
		close(p.done)
	}()
	c.mutex.Lock()
	defer c.mutex.Unlock()
	c.processes = append(c.processes, p)
	return p, nil
}

// PID returns the program's process id.
func (p *Process) PID() int { return p.command.Process.Pid }

// Done is closed when the program has ended.
func (p *Process) Done() <-chan struct{} { return p.done }

// Wait waits for the program to end, and returns an error unless its status was 0.
func (p *Process) Wait() error {
	<-p.done
	return p.exit
}

// Stop sends SIGTERM and waits, as Wait does. It kills a program that does not end.
func (p *Process) Stop() error {
	// The signal fails only when the program has already ended, which Wait reports.
	_ = p.command.Process.Signal(syscall.SIGTERM)
	ctx, cancel := context.WithTimeout(context.Background(), await.Patience)
	defer cancel()
	defer context.AfterFunc(ctx, p.Kill)()
	return p.Wait()
}

// Kill sends SIGKILL and waits until the program is gone.
func (p *Process) Kill() {
	_ = p.command.Process.Kill()
	<-p.done
}

// Logs returns all that the program has written so far.
func (p *Process) Logs() string { return readLog(p.log) }

// Race returns the first report of the race detector in the program's log, or nil.
func (p *Process) Race() error {
	_, rest, found := strings.Cut(p.Logs(), "WARNING: DATA RACE")
	if !found {
		return nil
	}
	report, _, _ := strings.Cut(rest, "==================")
	return fmt.Errorf("%s has a data race:%s", filepath.Base(p.command.Path), report)
}

func readLog(path string) string {
	text, err := os.ReadFile(path)
	if err != nil {
		return fmt.Sprintf("(no log: %v)", err)
	}
	return string(text)
}

func tail(path string) string {
	text := readLog(path)
	return text[max(0, len(text)-4000):]
}
