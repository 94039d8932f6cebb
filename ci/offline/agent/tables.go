package main

import (
	"fmt"
	"time"

	"github.com/cloudnativelabs/kube-router/v2/pkg/utils"
	"k8s.io/apimachinery/pkg/util/cache"
)

// quietTables remembers what iptables has answered about kube-router's fixed chains. Before each update of the pods'
// rules, kube-router runs iptables some twenty times to check those chains, which costs more than the update.
// The pods' rules are written by iptables-restore, which does not pass through here.
type quietTables struct {
	utils.IPTablesHandler
	answers *cache.LRUExpireCache
}

func remembered[T any](t quietTables, ask func() (T, error), question ...any) (T, error) {
	key := fmt.Sprintln(question...)
	if answer, found := t.answers.Get(key); found {
		return answer.(T), nil
	}
	answer, err := ask()
	if err == nil {
		t.answers.Add(key, answer, 15*time.Second)
	}
	return answer, err
}

func (t quietTables) forget() { t.answers.RemoveAll(func(any) bool { return true }) }

func (t quietTables) ChainExists(table, chain string) (bool, error) {
	return remembered(t, func() (bool, error) { return t.IPTablesHandler.ChainExists(table, chain) }, "chain", table, chain)
}

func (t quietTables) Exists(table, chain string, rule ...string) (bool, error) {
	return remembered(t, func() (bool, error) { return t.IPTablesHandler.Exists(table, chain, rule...) }, "rule", table, chain, rule)
}

func (t quietTables) List(table, chain string) ([]string, error) {
	return remembered(t, func() ([]string, error) { return t.IPTablesHandler.List(table, chain) }, "list", table, chain)
}

func (t quietTables) AppendUnique(table, chain string, rule ...string) error {
	if exists, err := t.Exists(table, chain, rule...); exists || err != nil {
		return err
	}
	defer t.forget()
	return t.Append(table, chain, rule...)
}

func (t quietTables) NewChain(table, chain string) error {
	defer t.forget()
	return t.IPTablesHandler.NewChain(table, chain)
}

func (t quietTables) Insert(table, chain string, position int, rule ...string) error {
	defer t.forget()
	return t.IPTablesHandler.Insert(table, chain, position, rule...)
}

func (t quietTables) Delete(table, chain string, rule ...string) error {
	defer t.forget()
	return t.IPTablesHandler.Delete(table, chain, rule...)
}
