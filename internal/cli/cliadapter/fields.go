package cliadapter

import (
	"cmp"
	"encoding/json"
	"maps"
	"slices"

	"github.com/tidwall/gjson"
	"github.com/tidwall/sjson"
)

// change carries one field over from the object that the CLI has sent to the one that will be written. Both stay JSON,
// because the engine's types cannot tell a zero from a field that is left out. The values are those of the flag.
type change func(object, sent []byte, values []string) ([]byte, error)

// set takes the field whole.
func set(path string) change {
	return func(object, sent []byte, _ []string) ([]byte, error) {
		switch field := gjson.GetBytes(sent, path); {
		case field.Type == gjson.Null:
			return sjson.DeleteBytes(object, path)
		case field.Raw == `""` && !gjson.GetBytes(object, path).Exists():
			return object, nil
		default:
			return sjson.SetRawBytes(object, path, []byte(field.Raw))
		}
	}
}

// count takes a number that the CLI leaves out when it is zero, so that a default of the CRD would take its place.
func count(path string) change {
	return func(object, sent []byte, _ []string) ([]byte, error) {
		return sjson.SetBytes(object, path, gjson.GetBytes(sent, path).Int())
	}
}

// fill takes a field that has no value yet, or that the CLI has removed. It keeps a value that the CLI has only reset.
func fill(path string) change {
	return func(object, sent []byte, _ []string) ([]byte, error) {
		if stored := gjson.GetBytes(object, path); stored.Type != gjson.Null && stored.Raw != "0" && gjson.GetBytes(sent, path).Exists() {
			return object, nil
		}
		return set(path)(object, sent, nil)
	}
}

// drop removes an older field that says the same as the flag's own, and would stay in force beside it.
func drop(path string) change {
	return func(object, _ []byte, _ []string) ([]byte, error) { return sjson.DeleteBytes(object, path) }
}

// leaveExecutor removes the numbers that only a function's former executor heeds. They would be refused, and no flag removes them.
func leaveExecutor(object, sent []byte, _ []string) (_ []byte, err error) {
	var idle []string
	switch from, to := gjson.GetBytes(object, strategy+"ExecutorType").Str, gjson.GetBytes(sent, strategy+"ExecutorType").Str; {
	case from != to && to == "poolmgr":
		idle = []string{strategy + "MinScale", strategy + "MaxScale", strategy + "TargetCPUPercent", strategy + "hpaMetrics", strategy + "hpaBehavior"}
	case from != to && from == "poolmgr":
		idle = []string{"spec.concurrency", "spec.requestsPerPod", "spec.retainPods"}
	}
	for _, path := range idle {
		if object, err = sjson.DeleteBytes(object, path); err != nil {
			return nil, err
		}
	}
	return object, nil
}

// keys takes the keys that the CLI has sent, and keeps the map's others. If it has sent no map, the flag cleared it.
func keys(path string) change {
	return func(object, sent []byte, _ []string) ([]byte, error) {
		added, _ := gjson.GetBytes(sent, path).Value().(map[string]any)
		if added == nil {
			return sjson.DeleteBytes(object, path)
		}
		merged := map[string]any{}
		stored, _ := gjson.GetBytes(object, path).Value().(map[string]any)
		maps.Copy(merged, stored)
		maps.Copy(merged, added)
		return sjson.SetBytes(object, path, merged)
	}
}

// entries takes the entries that the CLI has sent, each in the place of the one with its name, and keeps the list's
// others. The value NAME= removes an entry.
func entries(path string, name func(gjson.Result) string) change {
	return func(object, sent []byte, values []string) ([]byte, error) {
		list := slices.DeleteFunc(gjson.GetBytes(object, path).Array(), func(entry gjson.Result) bool {
			return slices.Contains(values, name(entry)+"=")
		})
		for _, entry := range gjson.GetBytes(sent, path).Array() {
			if index := slices.IndexFunc(list, func(old gjson.Result) bool { return name(old) == name(entry) }); index >= 0 {
				list[index] = entry
			} else {
				list = append(list, entry)
			}
		}
		merged := make([]json.RawMessage, len(list))
		for index, entry := range list {
			merged[index] = json.RawMessage(entry.Raw)
		}
		return sjson.SetBytes(object, path, merged)
	}
}

func variableName(variable gjson.Result) string { return variable.Get("name").Str }

// metricName gives the resource that a metric of the autoscaler is about, or nothing for a metric of another type.
func metricName(metric gjson.Result) string {
	return cmp.Or(metric.Get("resource.name").Str, metric.Get("containerResource.name").Str)
}
