// Command demo labels the namespace demo and calls a function in it. `make demo` sets up the cluster and runs it.
package main

import (
	"context"
	"fmt"
	"os"

	"example.com/fission-multitenant/test/harness/live"
)

func main() {
	cluster, err := live.Connect()
	if err != nil {
		fmt.Fprintln(os.Stderr, "demo:", err)
		os.Exit(1)
	}
	if cluster.Demo(context.Background(), os.Stdout, "fission", "demo") != nil {
		os.Exit(1)
	}
}
