package limits

import (
	"encoding/json"
	"errors"
	"fmt"
	"strconv"
	"strings"
	"time"

	"k8s.io/apimachinery/pkg/api/resource"
)

// written is multitenant.limits or a profile's limits, as the template fission.limits.flag prints them.
type written map[string]string

// Parse reads the flag --limits. What a profile leaves out is as in the common limits.
func Parse(text string) (Table, error) {
	var flag struct {
		Common         written            `json:"common"`
		Profiles       map[string]written `json:"profiles"`
		DefaultProfile string             `json:"defaultProfile"`
	}
	decoder := json.NewDecoder(strings.NewReader(text))
	decoder.DisallowUnknownFields()
	if err := decoder.Decode(&flag); err != nil {
		return Table{}, fmt.Errorf("read the table of limits: %w", err)
	}
	common, err := flag.Common.over(Limits{})
	if err != nil {
		return Table{}, err
	}
	table := Table{Common: common, Profiles: map[string]Limits{}, DefaultProfile: flag.DefaultProfile}
	for name, own := range flag.Profiles {
		if table.Profiles[name], err = own.over(common); err != nil {
			return Table{}, fmt.Errorf("profile %s: %w", name, err)
		}
	}
	return table, nil
}

func (w written) over(limits Limits) (Limits, error) {
	for name, text := range w {
		if err := limits.set(name, text); err != nil {
			return Limits{}, fmt.Errorf("the limit %s is %q: %w", name, text, err)
		}
	}
	return limits, nil
}

func (l *Limits) set(name, text string) (err error) {
	if strings.HasPrefix(text, "-") {
		return errors.New("it must not be negative")
	}
	switch name {
	case "callsInFlight":
		l.CallsInFlight, err = strconv.Atoi(text)
	case "bytesInFlight":
		l.BytesInFlight, err = parseBytes(text)
	case "waitingCalls":
		l.WaitingCalls, err = strconv.Atoi(text)
	case "callsPerSecond":
		l.CallsPerSecond, err = strconv.Atoi(text)
	case "storedBytes":
		l.StoredBytes, err = parseBytes(text)
	case "buildTime":
		l.BuildTime, err = time.ParseDuration(text)
	default:
		err = errors.New("there is no such limit")
	}
	return err
}

func parseBytes(text string) (int64, error) {
	quantity, err := resource.ParseQuantity(text)
	return quantity.Value(), err
}
