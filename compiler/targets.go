package compiler

import (
	"slices"

	"github.com/slotwise-gpu/slotwise/compiler/target"
	"github.com/slotwise-gpu/slotwise/compiler/target/adreno"
	"github.com/slotwise-gpu/slotwise/compiler/target/terascale"
	"github.com/slotwise-gpu/slotwise/compiler/target/tesla"
	"github.com/slotwise-gpu/slotwise/compiler/target/v3d"
)

// targets lists the chips, in the order that users see.
var targets = []*target.Target{
	terascale.R600, terascale.R700, terascale.Evergreen, terascale.Cayman,
	adreno.A630,
	v3d.V42, v3d.V71,
	tesla.NV50,
}

// Targets returns every chip that slotwise compiles for.
func Targets() []*target.Target { return slices.Clone(targets) }

// FindTarget returns the chip of that name.
func FindTarget(name string) (*target.Target, error) {
	names := make([]string, 0, 8)
	for _, t := range targets {
		if t.Name == name {
			return t, nil
		}
		names = append(names, t.Name)
	}
	_, err := choose("target", name, names)
	return nil, err
}
