package compiler

import (
	"github.com/slotwise-gpu/slotwise/compiler/ir"
	"github.com/slotwise-gpu/slotwise/compiler/render"
	"github.com/slotwise-gpu/slotwise/compiler/shadertest"
)

// stageOfTest returns the GLSL of one stage of a shader_test.
func stageOfTest(source []byte, stage ir.Stage) ([]byte, ir.Stage, error) {
	test, err := shadertest.Parse(string(source))
	if err == nil && stage == ir.StageUnknown {
		stage, err = test.OnlyStage()
	}
	if err != nil {
		return nil, stage, err
	}
	if !test.Has(stage) {
		return nil, stage, usageErrorf("the file has no %s shader", stage)
	}
	return []byte(test.Source(stage)), stage, nil
}

// RunTest runs a shader_test on a target's simulator, or on Reference. It returns
// nil if every probe passes, and a diag.List for one that fails.
func RunTest(source []byte, o Options) (err error) {
	defer catchBug(&err)
	if source, err = admit(source); err != nil {
		return err
	}
	test, err := shadertest.Parse(string(source))
	if err != nil {
		return err
	}
	o.Language, o.ColorFormat = "glsl", ""
	return render.RunTest(test, func(source string, stage ir.Stage) (loaded render.Stage, err error) {
		o.Stage = stage.String()
		if stage == ir.Fragment {
			m, err := Parse([]byte(source), o)
			if err != nil {
				return loaded, err
			}
			loaded.IgnoresPosition = !m.ReadsPosition()
		}
		loaded.Shader, err = Load([]byte(source), o)
		return loaded, err
	})
}
