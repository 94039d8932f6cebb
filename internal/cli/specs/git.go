package specs

import (
	"context"
	"errors"
	"fmt"
	"os/exec"

	"k8s.io/apimachinery/pkg/labels"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// shortCommit is how many digits of a commit the CLI puts in the label.
const shortCommit = 7

// LabelCommits does the work of --commitlabel, since the copy that the CLI reads lies in no repository. Outside a
// repository it labels nothing.
func (f *Folder) LabelCommits(ctx context.Context) error {
	head, err := f.git(ctx, "rev-parse", "HEAD")
	if errors.Is(err, exec.ErrNotFound) {
		return errors.New("--commitlabel needs git on the PATH")
	} else if err != nil {
		return ctx.Err()
	}
	head = head[:shortCommit]
	for _, d := range f.documents {
		object, labelled := d.value.(client.Object)
		if !labelled {
			continue
		}
		state, err := f.git(ctx, "--literal-pathspecs", "status", "--porcelain", "--ignored", "--", d.file)
		if err != nil {
			return fmt.Errorf("ask git about %s: %w", d.file, err)
		}
		commit := head
		switch state += "  "; {
		case state[0] == '?' || state[0] == '!':
			commit = "untracked"
		case state[1] == 'M':
			commit += "-unstaged"
		case state[0] == 'A':
			commit = "staged"
		case state[0] == 'M':
			commit += "-staged"
		}
		object.SetLabels(labels.Merge(object.GetLabels(), labels.Set{"commit": commit}))
	}
	return nil
}

// Uncommitted says whether the project lies in a repository and has changes that are not committed.
func (f *Folder) Uncommitted(ctx context.Context) bool {
	changes, err := f.git(ctx, "status", "--porcelain", "--", "..")
	return err == nil && changes != ""
}

// git takes no lock, which would show as a change to a watch of the project.
func (f *Folder) git(ctx context.Context, words ...string) (string, error) {
	command := exec.CommandContext(ctx, "git", append([]string{"--no-optional-locks"}, words...)...)
	command.Dir = f.Path()
	output, err := command.Output()
	return string(output), err
}
