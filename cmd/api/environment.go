package main

import (
	"maps"
	"regexp"
	"runtime"
	"slices"
	"strings"
)

const variablePrefix = "CODEBREAKER_"

// environment is the variables of the process, by name.
type environment map[string]string

// environmentOf reads a list such as that of os.Environ.
func environmentOf(list []string) environment {
	env := environment{}
	for _, variable := range list {
		name, value, _ := strings.Cut(variable, "=")
		if runtime.GOOS == "windows" { // where names have no letter case
			name = strings.ToUpper(name)
		}
		env[name] = strings.TrimSpace(value)
	}
	return env
}

// madeByKubernetes matches the NAME=value that Kubernetes sets for a service whose name starts with codebreaker.
var madeByKubernetes = regexp.MustCompile(`^\w+_(SERVICE_(HOST|PORT)|PORT_\d+_(TCP|UDP|SCTP)|PORT=(tcp|udp|sctp)://)`)

// unknownVariables returns the names that look like a setting's, but are not.
func (env environment) unknownVariables(settings []setting) (unknown []string) {
	for _, name := range slices.Sorted(maps.Keys(env)) {
		hasPrefix := strings.HasPrefix(strings.ToUpper(name), variablePrefix)
		isSetting := slices.ContainsFunc(settings, func(s setting) bool { return s.variable() == name })
		if hasPrefix && !isSetting && !madeByKubernetes.MatchString(name+"="+env[name]) {
			unknown = append(unknown, name)
		}
	}
	return unknown
}
