package executorproxy

import (
	"context"
	"errors"
	"net/http"
	"time"

	fissionv1 "github.com/fission/fission/pkg/apis/core/v1"

	"example.com/fission-multitenant/internal/engine/refusal"
)

const replacementRetries, replacementPause = 3, 500 * time.Millisecond

func isPooled(function *fissionv1.Function) bool {
	return function.Spec.InvokeStrategy.ExecutionStrategy.ExecutorType == fissionv1.ExecutorTypePoolmgr
}

// lookUp answers a question about where a function runs. The function is part of the question.
func (p *Proxy) lookUp(answer http.ResponseWriter, request *http.Request, function *fissionv1.Function, question any) {
	var (
		found reply
		err   error
	)
	unserved := p.isRefused(function.Namespace)
	switch {
	case unserved:
	case isPooled(function):
		found, err = p.findPooled(request, function, question)
	default:
		found, err = p.findDeployed(request.Context(), request.Header, function)
	}
	if cause, _ := errors.AsType[*refusal.Refusal](err); unserved || cause != nil {
		p.refused.Set(string(function.UID), turnedAway{function, cause}, routerMemory)
		found = reply{http.StatusOK, p.options.StandInAddress}
	} else if err != nil {
		found = reply{http.StatusGatewayTimeout, err.Error()}
	}
	found.writeTo(answer)
}

func (p *Proxy) findPooled(request *http.Request, function *fissionv1.Function, question any) (reply, error) {
	ctx := request.Context()
	defer p.options.Sleepers.Use(ctx, function)()
	grant, err := p.options.Gate.Admit(ctx, function, request.URL.Path == capacityPath)
	if err != nil {
		return reply{}, err
	}
	p.keys.steady(&function.ObjectMeta)
	path := request.URL.Path
	if grant.Shared {
		path, question = lookupPath, function
	}
	found := p.ask(ctx, request.Header, path, question)
	if grant.Done(found.status == http.StatusOK); found.status == http.StatusOK {
		p.keys.taken(&function.ObjectMeta, found.text)
	}
	return found, nil
}

func (p *Proxy) findDeployed(ctx context.Context, header http.Header, function *fissionv1.Function) (reply, error) {
	ctx, done := p.options.Gate.Watch(ctx, function)
	defer done()
	found := p.ask(ctx, header, lookupPath, function)
	// The executor fails a call with 404, which the router does not repeat, if the Deployment is replaced while it waits.
	for retry := 0; found.status == http.StatusNotFound && retry < replacementRetries; retry++ {
		time.Sleep(replacementPause)
		found = p.ask(ctx, header, lookupPath, function)
	}
	if found.status == http.StatusOK {
		return found, nil
	}
	return found, context.Cause(ctx)
}
