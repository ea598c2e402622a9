package api_test

import (
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"codebreaker/api"
	"codebreaker/internal/rules"
)

func TestSpecAndItsExamplesAreValid(t *testing.T) {
	spec, err := api.Load()
	if err != nil {
		t.Fatal(err)
	}
	if err := spec.Validate(t.Context()); err != nil {
		t.Error(err)
	}
}

func TestLimitsAreThoseOfTheRules(t *testing.T) {
	spec, err := api.Load()
	if err != nil {
		t.Fatal(err)
	}
	limits := map[string]float64{
		"length": rules.MaxLength, "p": rules.MaxLength, "v": rules.MaxLength,
		"max_guesses": rules.MaxGuessLimit, "remaining_guesses": rules.MaxGuessLimit, "turn": rules.MaxGuessLimit,
		"next_turn": rules.MaxGuessLimit, "round": rules.MaxRounds, "rounds": rules.MaxRounds,
		"open_seconds": rules.MaxOpenSeconds, "time_limit_seconds": rules.MaxTimeLimit,
	}
	for name, schema := range spec.Components.Schemas {
		for field, property := range schema.Value.Properties {
			if want, limited := limits[field]; limited && (property.Value.Max == nil || *property.Value.Max != want) {
				t.Errorf("%s.%s: the maximum is not %v", name, field, want)
			}
		}
	}
}

func TestEveryOperationIsDescribedAndEveryIDHasALink(t *testing.T) {
	spec, err := api.Load()
	if err != nil {
		t.Fatal(err)
	}
	linked, needsID := map[string]bool{}, []string{}
	for path, item := range spec.Paths.Map() {
		for _, operation := range item.Operations() {
			if operation.Description == "" {
				t.Errorf("%s has no description", operation.OperationID)
			}
			if strings.Contains(path, "{id}") {
				needsID = append(needsID, operation.OperationID)
			}
			for _, response := range operation.Responses.Map() {
				for _, link := range response.Value.Links {
					linked[link.Value.OperationID] = true
				}
			}
		}
	}
	for _, name := range needsID {
		if !linked[name] {
			t.Errorf("no link leads to %s", name)
		}
	}
}

func TestPortmanConfigNamesOperationsThatExist(t *testing.T) {
	spec, err := api.Load()
	if err != nil {
		t.Fatal(err)
	}
	config, err := os.ReadFile("../examples/portman.yaml")
	if err != nil {
		t.Fatal(err)
	}
	var named, known []string
	for _, match := range regexp.MustCompile(`(?m)(?:openApiOperationIds?:|^ +- ([A-Z]+::.*))(.*)`).FindAllStringSubmatch(string(config), -1) {
		named = append(named, strings.FieldsFunc(match[1]+match[2], func(r rune) bool { return strings.ContainsRune(" [],", r) })...)
	}
	for path, item := range spec.Paths.Map() {
		for method, operation := range item.Operations() {
			known = append(known, operation.OperationID, method+"::"+path)
			if strings.Contains(path, "{id}") && !slices.Contains(named, operation.OperationID) {
				t.Errorf("%s gets no id", operation.OperationID)
			}
		}
	}
	for _, name := range named {
		if !slices.Contains(known, name) {
			t.Errorf("the spec has no operation %s", name)
		}
	}
}
