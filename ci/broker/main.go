// Command broker is an in-memory Kafka broker for tests. Given a topic and messages, it sends those to a broker instead.
package main

import (
	"context"
	"flag"
	"log"
	"net"
	"os/signal"
	"strings"
	"syscall"

	"github.com/twmb/franz-go/pkg/kfake"
	"github.com/twmb/franz-go/pkg/kgo"
)

func main() {
	address := flag.String("address", "127.0.0.1:9092", "where the broker listens, which is also what it tells clients")
	topics := flag.String("topics", "orders", "topics of one partition each, separated by commas")
	flag.Parse()
	ctx, stop := signal.NotifyContext(context.Background(), syscall.SIGTERM)
	defer stop()

	if flag.NArg() == 0 {
		listen := func(network, _ string) (net.Listener, error) { return net.Listen(network, *address) }
		check(kfake.NewCluster(kfake.NumBrokers(1), kfake.ListenFn(listen), kfake.SeedTopics(1, strings.Split(*topics, ",")...)))
		<-ctx.Done()
		return
	}
	client := check(kgo.NewClient(kgo.SeedBrokers(*address), kgo.DefaultProduceTopic(flag.Arg(0))))
	for _, message := range flag.Args()[1:] {
		check(client.ProduceSync(ctx, kgo.StringRecord(message)).First())
	}
}

func check[T any](value T, err error) T {
	if err != nil {
		log.Fatal(err)
	}
	return value
}
