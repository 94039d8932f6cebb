package executorproxy

import (
	"context"
	"net/http"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"example.com/fission-multitenant/internal/engine/busy"
	"example.com/fission-multitenant/internal/kube/task"
)

func (q podQuestion) address() string { return strings.TrimPrefix(q.ServiceURL, "http://") }

// release hears of the end of a call for which the router asked for a pod.
func (p *Proxy) release(answer http.ResponseWriter, request *http.Request, question *podQuestion) {
	later := func() {
		ctx, cancel := context.WithTimeout(context.Background(), task.Timeout)
		defer cancel()
		_ = p.free(ctx, http.Header{}, question)
	}
	if !p.handovers.putOff(question.FnMetadata.UID, question.address(), later) {
		p.free(request.Context(), request.Header, question).writeTo(answer)
	}
}

func (p *Proxy) free(ctx context.Context, header http.Header, question *podQuestion) reply {
	function := &question.FnMetadata
	defer p.options.Gate.Release(function.Namespace, function.UID)
	if lent := p.options.Pods.Released(function.Namespace, function.UID, question.address()); lent {
		return reply{status: http.StatusOK}
	}
	p.keys.release(function, question.ServiceURL)
	return p.ask(ctx, header, releasePath, question)
}

// tap hears which pods the router has lately used without asking.
func (p *Proxy) tap(answer http.ResponseWriter, request *http.Request, taps *[]podQuestion) {
	for _, tap := range *taps {
		p.options.Pods.Used(tap.FnMetadata.Namespace, tap.FnMetadata.UID, tap.address())
	}
	p.ask(request.Context(), request.Header, tapPath, taps).writeTo(answer)
}

// keepBusy hears from a gateway of long calls, and keeps the executor from reaping their pods as idle.
func (p *Proxy) keepBusy(_ http.ResponseWriter, request *http.Request, calls *[]busy.Function) {
	var taps []podQuestion
	for _, call := range *calls {
		for _, place := range p.options.Pods.Running(call) {
			taps = append(taps, podQuestion{metav1.ObjectMeta{Namespace: call.Namespace, Name: call.Name}, place.Executor, place.Address})
		}
	}
	// The executor answers 404 for a pod that it does not know, and so will not reap.
	if len(taps) > 0 {
		_ = p.ask(request.Context(), http.Header{}, tapPath, taps)
	}
}
