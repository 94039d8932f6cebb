package executorproxy

import (
	"cmp"
	"context"
	"errors"
	"net/http"

	fissionv1 "github.com/fission/fission/pkg/apis/core/v1"

	"example.com/fission-multitenant/internal/engine/refusal"
)

var errNotServed = refusal.New(http.StatusNotFound, refusal.NotServed, "Fission does not serve this function's namespace")

func isPooled(function *fissionv1.Function) bool {
	return function.Spec.InvokeStrategy.ExecutionStrategy.ExecutorType == fissionv1.ExecutorTypePoolmgr
}

// lookUp answers a question about where a function runs. With capacity, the router has found its pods busy.
func (p *Proxy) lookUp(answer http.ResponseWriter, request *http.Request, function *fissionv1.Function, capacity *capacityQuestion) {
	address, err := p.find(request.Context(), request.Header, function, capacity)
	found := located(address)
	if refused, is := errors.AsType[*refusal.Refusal](err); is {
		refused.Write(answer)
		return
	} else if err != nil && !errors.As(err, &found) {
		found = reply{http.StatusGatewayTimeout, err.Error()}
	}
	found.writeTo(answer)
}

// find returns the address of the version that serves. An error is a refusal, the executor's [reply], or the context's.
func (p *Proxy) find(ctx context.Context, header http.Header, live *fissionv1.Function, capacity *capacityQuestion) (address string, err error) {
	// The executor does not check this, and would fail for want of rights there.
	if state, _ := p.options.Namespaces.Lookup(live.Namespace); state.Known && !state.Served {
		return "", errNotServed
	}
	err = p.options.Versions.Locate(ctx, live, func(ctx context.Context, function *fissionv1.Function) (err error) {
		if isPooled(function) {
			address, err = p.findPooled(ctx, header, function, capacity)
		} else {
			address, err = p.findDeployed(ctx, header, function)
		}
		return err
	})
	return address, err
}

func (p *Proxy) findPooled(ctx context.Context, header http.Header, function *fissionv1.Function, capacity *capacityQuestion) (string, error) {
	defer p.options.Sleepers.Use(ctx, function)()
	p.handovers.await(ctx, function.UID)
	grant, err := p.options.Gate.Admit(ctx, function, capacity != nil)
	if err != nil {
		return "", err
	}
	if grant.Shared {
		if address, lent := p.options.Pods.Lend(function); lent {
			grant.Done(true)
			return address, nil
		}
	}
	p.keys.steady(&function.ObjectMeta)
	found := p.handovers.ask(ctx, &function.ObjectMeta, func(ctx context.Context) reply {
		if capacity == nil || grant.Shared {
			return p.ask(ctx, header, lookupPath, function)
		}
		return p.ask(ctx, header, capacityPath, capacityQuestion{*function, capacity.Ready, capacity.Busy})
	}, func(found reply) {
		if grant.Done(found.status == http.StatusOK); found.status == http.StatusOK {
			p.keys.taken(&function.ObjectMeta, found.text)
			p.options.Pods.Taken(function, found.text, false)
		}
	})
	if found.status != http.StatusOK {
		return "", found
	}
	return found.text, nil
}

// Load has the executor load a function into a new pool pod, and leaves that pod free for the first call.
func (p *Proxy) Load(ctx context.Context, function *fissionv1.Function) error {
	// For a once-only function the executor takes a new pod, and does not point the function's Service at it.
	function.Spec.OnceOnly = true
	defer p.options.Sleepers.Use(ctx, function)()
	grant, err := p.options.Gate.Admit(ctx, function, true)
	if err != nil {
		return err
	}
	defer grant.Done(false)
	p.keys.steady(&function.ObjectMeta)
	found := p.ask(ctx, http.Header{}, lookupPath, function)
	if found.status != http.StatusOK {
		return found
	}
	p.options.Pods.Taken(function, found.text, true)
	_ = p.ask(context.WithoutCancel(ctx), http.Header{}, releasePath, podQuestion{function.ObjectMeta, fissionv1.ExecutorTypePoolmgr, found.text})
	return nil
}

func (p *Proxy) findDeployed(ctx context.Context, header http.Header, function *fissionv1.Function) (string, error) {
	ctx, done := p.options.Gate.Watch(ctx, function)
	defer done()
	if p.options.Started != nil {
		if err := p.options.Started(ctx, function); err != nil {
			return "", cmp.Or(context.Cause(ctx), err)
		}
	}
	found := p.ask(ctx, header, lookupPath, function)
	if found.status != http.StatusOK {
		return "", cmp.Or(context.Cause(ctx), error(found))
	}
	return found.text, nil
}
