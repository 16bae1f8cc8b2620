// Code generated from Khronos's SPIR-V grammar 1.6 revision 4 (MIT licence); DO NOT EDIT.

package grammar

const (
	ImageOperands                                                           Kind = 11
	ImageOperandsNone                                                            = 0x0000
	ImageOperandsBias                                                            = 0x0001
	ImageOperandsLod                                                             = 0x0002
	ImageOperandsGrad                                                            = 0x0004
	ImageOperandsConstOffset                                                     = 0x0008
	ImageOperandsOffset                                                          = 0x0010
	ImageOperandsConstOffsets                                                    = 0x0020
	ImageOperandsSample                                                          = 0x0040
	ImageOperandsMinLod                                                          = 0x0080
	ImageOperandsMakeTexelAvailable                                              = 0x0100
	ImageOperandsMakeTexelVisible                                                = 0x0200
	ImageOperandsNonPrivateTexel                                                 = 0x0400
	ImageOperandsVolatileTexel                                                   = 0x0800
	ImageOperandsSignExtend                                                      = 0x1000
	ImageOperandsZeroExtend                                                      = 0x2000
	ImageOperandsNontemporal                                                     = 0x4000
	ImageOperandsOffsets                                                         = 0x10000
	ExecutionModel                                                          Kind = 23
	ExecutionModelVertex                                                         = 0
	ExecutionModelTessellationControl                                            = 1
	ExecutionModelTessellationEvaluation                                         = 2
	ExecutionModelGeometry                                                       = 3
	ExecutionModelFragment                                                       = 4
	ExecutionModelGLCompute                                                      = 5
	ExecutionModelKernel                                                         = 6
	ExecutionModelTaskNV                                                         = 5267
	ExecutionModelMeshNV                                                         = 5268
	ExecutionModelRayGenerationKHR                                               = 5313
	ExecutionModelIntersectionKHR                                                = 5314
	ExecutionModelAnyHitKHR                                                      = 5315
	ExecutionModelClosestHitKHR                                                  = 5316
	ExecutionModelMissKHR                                                        = 5317
	ExecutionModelCallableKHR                                                    = 5318
	ExecutionModelTaskEXT                                                        = 5364
	ExecutionModelMeshEXT                                                        = 5365
	ExecutionMode                                                           Kind = 26
	ExecutionModeInvocations                                                     = 0
	ExecutionModeSpacingEqual                                                    = 1
	ExecutionModeSpacingFractionalEven                                           = 2
	ExecutionModeSpacingFractionalOdd                                            = 3
	ExecutionModeVertexOrderCw                                                   = 4
	ExecutionModeVertexOrderCcw                                                  = 5
	ExecutionModePixelCenterInteger                                              = 6
	ExecutionModeOriginUpperLeft                                                 = 7
	ExecutionModeOriginLowerLeft                                                 = 8
	ExecutionModeEarlyFragmentTests                                              = 9
	ExecutionModePointMode                                                       = 10
	ExecutionModeXfb                                                             = 11
	ExecutionModeDepthReplacing                                                  = 12
	ExecutionModeDepthGreater                                                    = 14
	ExecutionModeDepthLess                                                       = 15
	ExecutionModeDepthUnchanged                                                  = 16
	ExecutionModeLocalSize                                                       = 17
	ExecutionModeLocalSizeHint                                                   = 18
	ExecutionModeInputPoints                                                     = 19
	ExecutionModeInputLines                                                      = 20
	ExecutionModeInputLinesAdjacency                                             = 21
	ExecutionModeTriangles                                                       = 22
	ExecutionModeInputTrianglesAdjacency                                         = 23
	ExecutionModeQuads                                                           = 24
	ExecutionModeIsolines                                                        = 25
	ExecutionModeOutputVertices                                                  = 26
	ExecutionModeOutputPoints                                                    = 27
	ExecutionModeOutputLineStrip                                                 = 28
	ExecutionModeOutputTriangleStrip                                             = 29
	ExecutionModeVecTypeHint                                                     = 30
	ExecutionModeContractionOff                                                  = 31
	ExecutionModeInitializer                                                     = 33
	ExecutionModeFinalizer                                                       = 34
	ExecutionModeSubgroupSize                                                    = 35
	ExecutionModeSubgroupsPerWorkgroup                                           = 36
	ExecutionModeSubgroupsPerWorkgroupId                                         = 37
	ExecutionModeLocalSizeId                                                     = 38
	ExecutionModeLocalSizeHintId                                                 = 39
	ExecutionModeNonCoherentColorAttachmentReadEXT                               = 4169
	ExecutionModeNonCoherentDepthAttachmentReadEXT                               = 4170
	ExecutionModeNonCoherentStencilAttachmentReadEXT                             = 4171
	ExecutionModeSubgroupUniformControlFlowKHR                                   = 4421
	ExecutionModePostDepthCoverage                                               = 4446
	ExecutionModeDenormPreserve                                                  = 4459
	ExecutionModeDenormFlushToZero                                               = 4460
	ExecutionModeSignedZeroInfNanPreserve                                        = 4461
	ExecutionModeRoundingModeRTE                                                 = 4462
	ExecutionModeRoundingModeRTZ                                                 = 4463
	ExecutionModeNonCoherentTileAttachmentReadQCOM                               = 4489
	ExecutionModeTileShadingRateQCOM                                             = 4490
	ExecutionModeEarlyAndLateFragmentTestsAMD                                    = 5017
	ExecutionModeStencilRefReplacingEXT                                          = 5027
	ExecutionModeCoalescingAMDX                                                  = 5069
	ExecutionModeIsApiEntryAMDX                                                  = 5070
	ExecutionModeMaxNodeRecursionAMDX                                            = 5071
	ExecutionModeStaticNumWorkgroupsAMDX                                         = 5072
	ExecutionModeShaderIndexAMDX                                                 = 5073
	ExecutionModeMaxNumWorkgroupsAMDX                                            = 5077
	ExecutionModeStencilRefUnchangedFrontAMD                                     = 5079
	ExecutionModeStencilRefGreaterFrontAMD                                       = 5080
	ExecutionModeStencilRefLessFrontAMD                                          = 5081
	ExecutionModeStencilRefUnchangedBackAMD                                      = 5082
	ExecutionModeStencilRefGreaterBackAMD                                        = 5083
	ExecutionModeStencilRefLessBackAMD                                           = 5084
	ExecutionModeQuadDerivativesKHR                                              = 5088
	ExecutionModeRequireFullQuadsKHR                                             = 5089
	ExecutionModeSharesInputWithAMDX                                             = 5102
	ExecutionModeArithmeticPoisonKHR                                             = 5157
	ExecutionModeOutputLinesEXT                                                  = 5269
	ExecutionModeOutputPrimitivesEXT                                             = 5270
	ExecutionModeDerivativeGroupQuadsKHR                                         = 5289
	ExecutionModeDerivativeGroupLinearKHR                                        = 5290
	ExecutionModeOutputTrianglesEXT                                              = 5298
	ExecutionModePixelInterlockOrderedEXT                                        = 5366
	ExecutionModePixelInterlockUnorderedEXT                                      = 5367
	ExecutionModeSampleInterlockOrderedEXT                                       = 5368
	ExecutionModeSampleInterlockUnorderedEXT                                     = 5369
	ExecutionModeShadingRateInterlockOrderedEXT                                  = 5370
	ExecutionModeShadingRateInterlockUnorderedEXT                                = 5371
	ExecutionModeShader64BitIndexingEXT                                          = 5427
	ExecutionModeSharedLocalMemorySizeINTEL                                      = 5618
	ExecutionModeRoundingModeRTPINTEL                                            = 5620
	ExecutionModeRoundingModeRTNINTEL                                            = 5621
	ExecutionModeFloatingPointModeALTINTEL                                       = 5622
	ExecutionModeFloatingPointModeIEEEINTEL                                      = 5623
	ExecutionModeMaxWorkgroupSizeINTEL                                           = 5893
	ExecutionModeMaxWorkDimINTEL                                                 = 5894
	ExecutionModeNoGlobalOffsetINTEL                                             = 5895
	ExecutionModeNumSIMDWorkitemsINTEL                                           = 5896
	ExecutionModeSchedulerTargetFmaxMhzINTEL                                     = 5903
	ExecutionModeMaximallyReconvergesKHR                                         = 6023
	ExecutionModeFPFastMathDefault                                               = 6028
	ExecutionModeStreamingInterfaceINTEL                                         = 6154
	ExecutionModeRegisterMapInterfaceINTEL                                       = 6160
	ExecutionModeNamedBarrierCountINTEL                                          = 6417
	ExecutionModeMaximumRegistersINTEL                                           = 6461
	ExecutionModeMaximumRegistersIdINTEL                                         = 6462
	ExecutionModeNamedMaximumRegistersINTEL                                      = 6463
	StorageClass                                                            Kind = 27
	StorageClassUniformConstant                                                  = 0
	StorageClassInput                                                            = 1
	StorageClassUniform                                                          = 2
	StorageClassOutput                                                           = 3
	StorageClassWorkgroup                                                        = 4
	StorageClassCrossWorkgroup                                                   = 5
	StorageClassPrivate                                                          = 6
	StorageClassFunction                                                         = 7
	StorageClassGeneric                                                          = 8
	StorageClassPushConstant                                                     = 9
	StorageClassAtomicCounter                                                    = 10
	StorageClassImage                                                            = 11
	StorageClassStorageBuffer                                                    = 12
	StorageClassTileImageEXT                                                     = 4172
	StorageClassTileAttachmentQCOM                                               = 4491
	StorageClassNodePayloadAMDX                                                  = 5068
	StorageClassCallableDataKHR                                                  = 5328
	StorageClassIncomingCallableDataKHR                                          = 5329
	StorageClassRayPayloadKHR                                                    = 5338
	StorageClassHitAttributeKHR                                                  = 5339
	StorageClassIncomingRayPayloadKHR                                            = 5342
	StorageClassShaderRecordBufferKHR                                            = 5343
	StorageClassPhysicalStorageBuffer                                            = 5349
	StorageClassHitObjectAttributeNV                                             = 5385
	StorageClassTaskPayloadWorkgroupEXT                                          = 5402
	StorageClassHitObjectAttributeEXT                                            = 5411
	StorageClassCodeSectionINTEL                                                 = 5605
	StorageClassDeviceOnlyALTERA                                                 = 5936
	StorageClassHostOnlyALTERA                                                   = 5937
	Dim                                                                     Kind = 28
	Dim1D                                                                        = 0
	Dim2D                                                                        = 1
	Dim3D                                                                        = 2
	DimCube                                                                      = 3
	DimRect                                                                      = 4
	DimBuffer                                                                    = 5
	DimSubpassData                                                               = 6
	DimTileImageDataEXT                                                          = 4173
	Decoration                                                              Kind = 43
	DecorationRelaxedPrecision                                                   = 0
	DecorationSpecId                                                             = 1
	DecorationBlock                                                              = 2
	DecorationBufferBlock                                                        = 3
	DecorationRowMajor                                                           = 4
	DecorationColMajor                                                           = 5
	DecorationArrayStride                                                        = 6
	DecorationMatrixStride                                                       = 7
	DecorationGLSLShared                                                         = 8
	DecorationGLSLPacked                                                         = 9
	DecorationCPacked                                                            = 10
	DecorationBuiltIn                                                            = 11
	DecorationNoPerspective                                                      = 13
	DecorationFlat                                                               = 14
	DecorationPatch                                                              = 15
	DecorationCentroid                                                           = 16
	DecorationSample                                                             = 17
	DecorationInvariant                                                          = 18
	DecorationRestrict                                                           = 19
	DecorationAliased                                                            = 20
	DecorationVolatile                                                           = 21
	DecorationConstant                                                           = 22
	DecorationCoherent                                                           = 23
	DecorationNonWritable                                                        = 24
	DecorationNonReadable                                                        = 25
	DecorationUniform                                                            = 26
	DecorationUniformId                                                          = 27
	DecorationSaturatedConversion                                                = 28
	DecorationStream                                                             = 29
	DecorationLocation                                                           = 30
	DecorationComponent                                                          = 31
	DecorationIndex                                                              = 32
	DecorationBinding                                                            = 33
	DecorationDescriptorSet                                                      = 34
	DecorationOffset                                                             = 35
	DecorationXfbBuffer                                                          = 36
	DecorationXfbStride                                                          = 37
	DecorationFuncParamAttr                                                      = 38
	DecorationFPRoundingMode                                                     = 39
	DecorationFPFastMathMode                                                     = 40
	DecorationLinkageAttributes                                                  = 41
	DecorationNoContraction                                                      = 42
	DecorationInputAttachmentIndex                                               = 43
	DecorationAlignment                                                          = 44
	DecorationMaxByteOffset                                                      = 45
	DecorationAlignmentId                                                        = 46
	DecorationMaxByteOffsetId                                                    = 47
	DecorationSaturatedToLargestFloat8NormalConversionEXT                        = 4216
	DecorationNoSignedWrap                                                       = 4469
	DecorationNoUnsignedWrap                                                     = 4470
	DecorationWeightTextureQCOM                                                  = 4487
	DecorationBlockMatchTextureQCOM                                              = 4488
	DecorationBlockMatchSamplerQCOM                                              = 4499
	DecorationExplicitInterpAMD                                                  = 4999
	DecorationNodeSharesPayloadLimitsWithAMDX                                    = 5019
	DecorationNodeMaxPayloadsAMDX                                                = 5020
	DecorationTrackFinishWritingAMDX                                             = 5078
	DecorationPayloadNodeNameAMDX                                                = 5091
	DecorationPayloadNodeBaseIndexAMDX                                           = 5098
	DecorationPayloadNodeSparseArrayAMDX                                         = 5099
	DecorationPayloadNodeArraySizeAMDX                                           = 5100
	DecorationPayloadDispatchIndirectAMDX                                        = 5105
	DecorationArrayStrideIdEXT                                                   = 5124
	DecorationOffsetIdEXT                                                        = 5125
	DecorationUTFEncodedKHR                                                      = 5145
	DecorationOverrideCoverageNV                                                 = 5248
	DecorationPassthroughNV                                                      = 5250
	DecorationViewportRelativeNV                                                 = 5252
	DecorationSecondaryViewportRelativeNV                                        = 5256
	DecorationPerPrimitiveEXT                                                    = 5271
	DecorationPerViewNV                                                          = 5272
	DecorationPerTaskNV                                                          = 5273
	DecorationPerVertexKHR                                                       = 5285
	DecorationNonUniform                                                         = 5300
	DecorationRestrictPointer                                                    = 5355
	DecorationAliasedPointer                                                     = 5356
	DecorationMemberOffsetNV                                                     = 5358
	DecorationHitObjectShaderRecordBufferNV                                      = 5386
	DecorationHitObjectShaderRecordBufferEXT                                     = 5389
	DecorationBankNV                                                             = 5397
	DecorationBindlessSamplerNV                                                  = 5398
	DecorationBindlessImageNV                                                    = 5399
	DecorationBoundSamplerNV                                                     = 5400
	DecorationBoundImageNV                                                       = 5401
	DecorationSIMTCallINTEL                                                      = 5599
	DecorationReferencedIndirectlyINTEL                                          = 5602
	DecorationClobberINTEL                                                       = 5607
	DecorationSideEffectsINTEL                                                   = 5608
	DecorationVectorComputeVariableINTEL                                         = 5624
	DecorationFuncParamIOKindINTEL                                               = 5625
	DecorationVectorComputeFunctionINTEL                                         = 5626
	DecorationStackCallINTEL                                                     = 5627
	DecorationGlobalVariableOffsetINTEL                                          = 5628
	DecorationCounterBuffer                                                      = 5634
	DecorationUserSemantic                                                       = 5635
	DecorationUserTypeGOOGLE                                                     = 5636
	DecorationFunctionRoundingModeINTEL                                          = 5822
	DecorationFunctionDenormModeINTEL                                            = 5823
	DecorationRegisterALTERA                                                     = 5825
	DecorationMemoryALTERA                                                       = 5826
	DecorationNumbanksALTERA                                                     = 5827
	DecorationBankwidthALTERA                                                    = 5828
	DecorationMaxPrivateCopiesALTERA                                             = 5829
	DecorationSinglepumpALTERA                                                   = 5830
	DecorationDoublepumpALTERA                                                   = 5831
	DecorationMaxReplicatesALTERA                                                = 5832
	DecorationSimpleDualPortALTERA                                               = 5833
	DecorationMergeALTERA                                                        = 5834
	DecorationBankBitsALTERA                                                     = 5835
	DecorationForcePow2DepthALTERA                                               = 5836
	DecorationStridesizeALTERA                                                   = 5883
	DecorationWordsizeALTERA                                                     = 5884
	DecorationTrueDualPortALTERA                                                 = 5885
	DecorationBurstCoalesceALTERA                                                = 5899
	DecorationCacheSizeALTERA                                                    = 5900
	DecorationDontStaticallyCoalesceALTERA                                       = 5901
	DecorationPrefetchALTERA                                                     = 5902
	DecorationStallEnableALTERA                                                  = 5905
	DecorationFuseLoopsInFunctionALTERA                                          = 5907
	DecorationMathOpDSPModeALTERA                                                = 5909
	DecorationAliasScopeINTEL                                                    = 5914
	DecorationNoAliasINTEL                                                       = 5915
	DecorationInitiationIntervalALTERA                                           = 5917
	DecorationMaxConcurrencyALTERA                                               = 5918
	DecorationPipelineEnableALTERA                                               = 5919
	DecorationBufferLocationALTERA                                               = 5921
	DecorationIOPipeStorageALTERA                                                = 5944
	DecorationFunctionFloatingPointModeINTEL                                     = 6080
	DecorationSingleElementVectorINTEL                                           = 6085
	DecorationVectorComputeCallableFunctionINTEL                                 = 6087
	DecorationMediaBlockIOINTEL                                                  = 6140
	DecorationStallFreeALTERA                                                    = 6151
	DecorationFPMaxErrorDecorationINTEL                                          = 6170
	DecorationLatencyControlLabelALTERA                                          = 6172
	DecorationLatencyControlConstraintALTERA                                     = 6173
	DecorationConduitKernelArgumentALTERA                                        = 6175
	DecorationRegisterMapKernelArgumentALTERA                                    = 6176
	DecorationMMHostInterfaceAddressWidthALTERA                                  = 6177
	DecorationMMHostInterfaceDataWidthALTERA                                     = 6178
	DecorationMMHostInterfaceLatencyALTERA                                       = 6179
	DecorationMMHostInterfaceReadWriteModeALTERA                                 = 6180
	DecorationMMHostInterfaceMaxBurstALTERA                                      = 6181
	DecorationMMHostInterfaceWaitRequestALTERA                                   = 6182
	DecorationStableKernelArgumentALTERA                                         = 6183
	DecorationHostAccessINTEL                                                    = 6188
	DecorationInitModeALTERA                                                     = 6190
	DecorationImplementInRegisterMapALTERA                                       = 6191
	DecorationConditionalINTEL                                                   = 6247
	DecorationCacheControlLoadINTEL                                              = 6442
	DecorationCacheControlStoreINTEL                                             = 6443
	BuiltIn                                                                 Kind = 44
	BuiltInPosition                                                              = 0
	BuiltInPointSize                                                             = 1
	BuiltInClipDistance                                                          = 3
	BuiltInCullDistance                                                          = 4
	BuiltInVertexId                                                              = 5
	BuiltInInstanceId                                                            = 6
	BuiltInPrimitiveId                                                           = 7
	BuiltInInvocationId                                                          = 8
	BuiltInLayer                                                                 = 9
	BuiltInViewportIndex                                                         = 10
	BuiltInTessLevelOuter                                                        = 11
	BuiltInTessLevelInner                                                        = 12
	BuiltInTessCoord                                                             = 13
	BuiltInPatchVertices                                                         = 14
	BuiltInFragCoord                                                             = 15
	BuiltInPointCoord                                                            = 16
	BuiltInFrontFacing                                                           = 17
	BuiltInSampleId                                                              = 18
	BuiltInSamplePosition                                                        = 19
	BuiltInSampleMask                                                            = 20
	BuiltInFragDepth                                                             = 22
	BuiltInHelperInvocation                                                      = 23
	BuiltInNumWorkgroups                                                         = 24
	BuiltInWorkgroupSize                                                         = 25
	BuiltInWorkgroupId                                                           = 26
	BuiltInLocalInvocationId                                                     = 27
	BuiltInGlobalInvocationId                                                    = 28
	BuiltInLocalInvocationIndex                                                  = 29
	BuiltInWorkDim                                                               = 30
	BuiltInGlobalSize                                                            = 31
	BuiltInEnqueuedWorkgroupSize                                                 = 32
	BuiltInGlobalOffset                                                          = 33
	BuiltInGlobalLinearId                                                        = 34
	BuiltInSubgroupSize                                                          = 36
	BuiltInSubgroupMaxSize                                                       = 37
	BuiltInNumSubgroups                                                          = 38
	BuiltInNumEnqueuedSubgroups                                                  = 39
	BuiltInSubgroupId                                                            = 40
	BuiltInSubgroupLocalInvocationId                                             = 41
	BuiltInVertexIndex                                                           = 42
	BuiltInInstanceIndex                                                         = 43
	BuiltInCoreIDARM                                                             = 4160
	BuiltInCoreCountARM                                                          = 4161
	BuiltInCoreMaxIDARM                                                          = 4162
	BuiltInWarpIDARM                                                             = 4163
	BuiltInWarpMaxIDARM                                                          = 4164
	BuiltInSubgroupEqMask                                                        = 4416
	BuiltInSubgroupGeMask                                                        = 4417
	BuiltInSubgroupGtMask                                                        = 4418
	BuiltInSubgroupLeMask                                                        = 4419
	BuiltInSubgroupLtMask                                                        = 4420
	BuiltInBaseVertex                                                            = 4424
	BuiltInBaseInstance                                                          = 4425
	BuiltInDrawIndex                                                             = 4426
	BuiltInPrimitiveShadingRateKHR                                               = 4432
	BuiltInDeviceIndex                                                           = 4438
	BuiltInViewIndex                                                             = 4440
	BuiltInShadingRateKHR                                                        = 4444
	BuiltInTileOffsetQCOM                                                        = 4492
	BuiltInTileDimensionQCOM                                                     = 4493
	BuiltInTileApronSizeQCOM                                                     = 4494
	BuiltInBaryCoordNoPerspAMD                                                   = 4992
	BuiltInBaryCoordNoPerspCentroidAMD                                           = 4993
	BuiltInBaryCoordNoPerspSampleAMD                                             = 4994
	BuiltInBaryCoordSmoothAMD                                                    = 4995
	BuiltInBaryCoordSmoothCentroidAMD                                            = 4996
	BuiltInBaryCoordSmoothSampleAMD                                              = 4997
	BuiltInBaryCoordPullModelAMD                                                 = 4998
	BuiltInFragStencilRefEXT                                                     = 5014
	BuiltInRemainingRecursionLevelsAMDX                                          = 5021
	BuiltInShaderIndexAMDX                                                       = 5073
	BuiltInSamplerHeapEXT                                                        = 5122
	BuiltInResourceHeapEXT                                                       = 5123
	BuiltInViewportMaskNV                                                        = 5253
	BuiltInSecondaryPositionNV                                                   = 5257
	BuiltInSecondaryViewportMaskNV                                               = 5258
	BuiltInPositionPerViewNV                                                     = 5261
	BuiltInViewportMaskPerViewNV                                                 = 5262
	BuiltInFullyCoveredEXT                                                       = 5264
	BuiltInTaskCountNV                                                           = 5274
	BuiltInPrimitiveCountNV                                                      = 5275
	BuiltInPrimitiveIndicesNV                                                    = 5276
	BuiltInClipDistancePerViewNV                                                 = 5277
	BuiltInCullDistancePerViewNV                                                 = 5278
	BuiltInLayerPerViewNV                                                        = 5279
	BuiltInMeshViewCountNV                                                       = 5280
	BuiltInMeshViewIndicesNV                                                     = 5281
	BuiltInBaryCoordKHR                                                          = 5286
	BuiltInBaryCoordNoPerspKHR                                                   = 5287
	BuiltInFragSizeEXT                                                           = 5292
	BuiltInFragInvocationCountEXT                                                = 5293
	BuiltInPrimitivePointIndicesEXT                                              = 5294
	BuiltInPrimitiveLineIndicesEXT                                               = 5295
	BuiltInPrimitiveTriangleIndicesEXT                                           = 5296
	BuiltInCullPrimitiveEXT                                                      = 5299
	BuiltInLaunchIdKHR                                                           = 5319
	BuiltInLaunchSizeKHR                                                         = 5320
	BuiltInWorldRayOriginKHR                                                     = 5321
	BuiltInWorldRayDirectionKHR                                                  = 5322
	BuiltInObjectRayOriginKHR                                                    = 5323
	BuiltInObjectRayDirectionKHR                                                 = 5324
	BuiltInRayTminKHR                                                            = 5325
	BuiltInRayTmaxKHR                                                            = 5326
	BuiltInInstanceCustomIndexKHR                                                = 5327
	BuiltInObjectToWorldKHR                                                      = 5330
	BuiltInWorldToObjectKHR                                                      = 5331
	BuiltInHitTNV                                                                = 5332
	BuiltInHitKindKHR                                                            = 5333
	BuiltInCurrentRayTimeNV                                                      = 5334
	BuiltInHitTriangleVertexPositionsKHR                                         = 5335
	BuiltInHitMicroTriangleVertexPositionsNV                                     = 5337
	BuiltInHitMicroTriangleVertexBarycentricsNV                                  = 5344
	BuiltInIncomingRayFlagsKHR                                                   = 5351
	BuiltInRayGeometryIndexKHR                                                   = 5352
	BuiltInHitIsSphereNV                                                         = 5359
	BuiltInHitIsLSSNV                                                            = 5360
	BuiltInHitSpherePositionNV                                                   = 5361
	BuiltInWarpsPerSMNV                                                          = 5374
	BuiltInSMCountNV                                                             = 5375
	BuiltInWarpIDNV                                                              = 5376
	BuiltInSMIDNV                                                                = 5377
	BuiltInHitLSSPositionsNV                                                     = 5396
	BuiltInHitKindFrontFacingMicroTriangleNV                                     = 5405
	BuiltInHitKindBackFacingMicroTriangleNV                                      = 5406
	BuiltInHitSphereRadiusNV                                                     = 5420
	BuiltInHitLSSRadiiNV                                                         = 5421
	BuiltInClusterIDNV                                                           = 5436
	BuiltInCullMaskKHR                                                           = 6021
	OpNop                                                                   Op   = 0
	OpUndef                                                                 Op   = 1
	OpSourceContinued                                                       Op   = 2
	OpSource                                                                Op   = 3
	OpSourceExtension                                                       Op   = 4
	OpName                                                                  Op   = 5
	OpMemberName                                                            Op   = 6
	OpString                                                                Op   = 7
	OpLine                                                                  Op   = 8
	OpExtension                                                             Op   = 10
	OpExtInstImport                                                         Op   = 11
	OpExtInst                                                               Op   = 12
	OpMemoryModel                                                           Op   = 14
	OpEntryPoint                                                            Op   = 15
	OpExecutionMode                                                         Op   = 16
	OpCapability                                                            Op   = 17
	OpTypeVoid                                                              Op   = 19
	OpTypeBool                                                              Op   = 20
	OpTypeInt                                                               Op   = 21
	OpTypeFloat                                                             Op   = 22
	OpTypeVector                                                            Op   = 23
	OpTypeMatrix                                                            Op   = 24
	OpTypeImage                                                             Op   = 25
	OpTypeSampler                                                           Op   = 26
	OpTypeSampledImage                                                      Op   = 27
	OpTypeArray                                                             Op   = 28
	OpTypeRuntimeArray                                                      Op   = 29
	OpTypeStruct                                                            Op   = 30
	OpTypeOpaque                                                            Op   = 31
	OpTypePointer                                                           Op   = 32
	OpTypeFunction                                                          Op   = 33
	OpTypeEvent                                                             Op   = 34
	OpTypeDeviceEvent                                                       Op   = 35
	OpTypeReserveId                                                         Op   = 36
	OpTypeQueue                                                             Op   = 37
	OpTypePipe                                                              Op   = 38
	OpTypeForwardPointer                                                    Op   = 39
	OpConstantTrue                                                          Op   = 41
	OpConstantFalse                                                         Op   = 42
	OpConstant                                                              Op   = 43
	OpConstantComposite                                                     Op   = 44
	OpConstantSampler                                                       Op   = 45
	OpConstantNull                                                          Op   = 46
	OpSpecConstantTrue                                                      Op   = 48
	OpSpecConstantFalse                                                     Op   = 49
	OpSpecConstant                                                          Op   = 50
	OpSpecConstantComposite                                                 Op   = 51
	OpSpecConstantOp                                                        Op   = 52
	OpFunction                                                              Op   = 54
	OpFunctionParameter                                                     Op   = 55
	OpFunctionEnd                                                           Op   = 56
	OpFunctionCall                                                          Op   = 57
	OpVariable                                                              Op   = 59
	OpImageTexelPointer                                                     Op   = 60
	OpLoad                                                                  Op   = 61
	OpStore                                                                 Op   = 62
	OpCopyMemory                                                            Op   = 63
	OpCopyMemorySized                                                       Op   = 64
	OpAccessChain                                                           Op   = 65
	OpInBoundsAccessChain                                                   Op   = 66
	OpPtrAccessChain                                                        Op   = 67
	OpArrayLength                                                           Op   = 68
	OpGenericPtrMemSemantics                                                Op   = 69
	OpInBoundsPtrAccessChain                                                Op   = 70
	OpDecorate                                                              Op   = 71
	OpMemberDecorate                                                        Op   = 72
	OpDecorationGroup                                                       Op   = 73
	OpGroupDecorate                                                         Op   = 74
	OpGroupMemberDecorate                                                   Op   = 75
	OpVectorExtractDynamic                                                  Op   = 77
	OpVectorInsertDynamic                                                   Op   = 78
	OpVectorShuffle                                                         Op   = 79
	OpCompositeConstruct                                                    Op   = 80
	OpCompositeExtract                                                      Op   = 81
	OpCompositeInsert                                                       Op   = 82
	OpCopyObject                                                            Op   = 83
	OpTranspose                                                             Op   = 84
	OpSampledImage                                                          Op   = 86
	OpImageSampleImplicitLod                                                Op   = 87
	OpImageSampleExplicitLod                                                Op   = 88
	OpImageSampleDrefImplicitLod                                            Op   = 89
	OpImageSampleDrefExplicitLod                                            Op   = 90
	OpImageSampleProjImplicitLod                                            Op   = 91
	OpImageSampleProjExplicitLod                                            Op   = 92
	OpImageSampleProjDrefImplicitLod                                        Op   = 93
	OpImageSampleProjDrefExplicitLod                                        Op   = 94
	OpImageFetch                                                            Op   = 95
	OpImageGather                                                           Op   = 96
	OpImageDrefGather                                                       Op   = 97
	OpImageRead                                                             Op   = 98
	OpImageWrite                                                            Op   = 99
	OpImage                                                                 Op   = 100
	OpImageQueryFormat                                                      Op   = 101
	OpImageQueryOrder                                                       Op   = 102
	OpImageQuerySizeLod                                                     Op   = 103
	OpImageQuerySize                                                        Op   = 104
	OpImageQueryLod                                                         Op   = 105
	OpImageQueryLevels                                                      Op   = 106
	OpImageQuerySamples                                                     Op   = 107
	OpConvertFToU                                                           Op   = 109
	OpConvertFToS                                                           Op   = 110
	OpConvertSToF                                                           Op   = 111
	OpConvertUToF                                                           Op   = 112
	OpUConvert                                                              Op   = 113
	OpSConvert                                                              Op   = 114
	OpFConvert                                                              Op   = 115
	OpQuantizeToF16                                                         Op   = 116
	OpConvertPtrToU                                                         Op   = 117
	OpSatConvertSToU                                                        Op   = 118
	OpSatConvertUToS                                                        Op   = 119
	OpConvertUToPtr                                                         Op   = 120
	OpPtrCastToGeneric                                                      Op   = 121
	OpGenericCastToPtr                                                      Op   = 122
	OpGenericCastToPtrExplicit                                              Op   = 123
	OpBitcast                                                               Op   = 124
	OpSNegate                                                               Op   = 126
	OpFNegate                                                               Op   = 127
	OpIAdd                                                                  Op   = 128
	OpFAdd                                                                  Op   = 129
	OpISub                                                                  Op   = 130
	OpFSub                                                                  Op   = 131
	OpIMul                                                                  Op   = 132
	OpFMul                                                                  Op   = 133
	OpUDiv                                                                  Op   = 134
	OpSDiv                                                                  Op   = 135
	OpFDiv                                                                  Op   = 136
	OpUMod                                                                  Op   = 137
	OpSRem                                                                  Op   = 138
	OpSMod                                                                  Op   = 139
	OpFRem                                                                  Op   = 140
	OpFMod                                                                  Op   = 141
	OpVectorTimesScalar                                                     Op   = 142
	OpMatrixTimesScalar                                                     Op   = 143
	OpVectorTimesMatrix                                                     Op   = 144
	OpMatrixTimesVector                                                     Op   = 145
	OpMatrixTimesMatrix                                                     Op   = 146
	OpOuterProduct                                                          Op   = 147
	OpDot                                                                   Op   = 148
	OpIAddCarry                                                             Op   = 149
	OpISubBorrow                                                            Op   = 150
	OpUMulExtended                                                          Op   = 151
	OpSMulExtended                                                          Op   = 152
	OpAny                                                                   Op   = 154
	OpAll                                                                   Op   = 155
	OpIsNan                                                                 Op   = 156
	OpIsInf                                                                 Op   = 157
	OpIsFinite                                                              Op   = 158
	OpIsNormal                                                              Op   = 159
	OpSignBitSet                                                            Op   = 160
	OpLessOrGreater                                                         Op   = 161
	OpOrdered                                                               Op   = 162
	OpUnordered                                                             Op   = 163
	OpLogicalEqual                                                          Op   = 164
	OpLogicalNotEqual                                                       Op   = 165
	OpLogicalOr                                                             Op   = 166
	OpLogicalAnd                                                            Op   = 167
	OpLogicalNot                                                            Op   = 168
	OpSelect                                                                Op   = 169
	OpIEqual                                                                Op   = 170
	OpINotEqual                                                             Op   = 171
	OpUGreaterThan                                                          Op   = 172
	OpSGreaterThan                                                          Op   = 173
	OpUGreaterThanEqual                                                     Op   = 174
	OpSGreaterThanEqual                                                     Op   = 175
	OpULessThan                                                             Op   = 176
	OpSLessThan                                                             Op   = 177
	OpULessThanEqual                                                        Op   = 178
	OpSLessThanEqual                                                        Op   = 179
	OpFOrdEqual                                                             Op   = 180
	OpFUnordEqual                                                           Op   = 181
	OpFOrdNotEqual                                                          Op   = 182
	OpFUnordNotEqual                                                        Op   = 183
	OpFOrdLessThan                                                          Op   = 184
	OpFUnordLessThan                                                        Op   = 185
	OpFOrdGreaterThan                                                       Op   = 186
	OpFUnordGreaterThan                                                     Op   = 187
	OpFOrdLessThanEqual                                                     Op   = 188
	OpFUnordLessThanEqual                                                   Op   = 189
	OpFOrdGreaterThanEqual                                                  Op   = 190
	OpFUnordGreaterThanEqual                                                Op   = 191
	OpShiftRightLogical                                                     Op   = 194
	OpShiftRightArithmetic                                                  Op   = 195
	OpShiftLeftLogical                                                      Op   = 196
	OpBitwiseOr                                                             Op   = 197
	OpBitwiseXor                                                            Op   = 198
	OpBitwiseAnd                                                            Op   = 199
	OpNot                                                                   Op   = 200
	OpBitFieldInsert                                                        Op   = 201
	OpBitFieldSExtract                                                      Op   = 202
	OpBitFieldUExtract                                                      Op   = 203
	OpBitReverse                                                            Op   = 204
	OpBitCount                                                              Op   = 205
	OpDPdx                                                                  Op   = 207
	OpDPdy                                                                  Op   = 208
	OpFwidth                                                                Op   = 209
	OpDPdxFine                                                              Op   = 210
	OpDPdyFine                                                              Op   = 211
	OpFwidthFine                                                            Op   = 212
	OpDPdxCoarse                                                            Op   = 213
	OpDPdyCoarse                                                            Op   = 214
	OpFwidthCoarse                                                          Op   = 215
	OpEmitVertex                                                            Op   = 218
	OpEndPrimitive                                                          Op   = 219
	OpEmitStreamVertex                                                      Op   = 220
	OpEndStreamPrimitive                                                    Op   = 221
	OpControlBarrier                                                        Op   = 224
	OpMemoryBarrier                                                         Op   = 225
	OpAtomicLoad                                                            Op   = 227
	OpAtomicStore                                                           Op   = 228
	OpAtomicExchange                                                        Op   = 229
	OpAtomicCompareExchange                                                 Op   = 230
	OpAtomicCompareExchangeWeak                                             Op   = 231
	OpAtomicIIncrement                                                      Op   = 232
	OpAtomicIDecrement                                                      Op   = 233
	OpAtomicIAdd                                                            Op   = 234
	OpAtomicISub                                                            Op   = 235
	OpAtomicSMin                                                            Op   = 236
	OpAtomicUMin                                                            Op   = 237
	OpAtomicSMax                                                            Op   = 238
	OpAtomicUMax                                                            Op   = 239
	OpAtomicAnd                                                             Op   = 240
	OpAtomicOr                                                              Op   = 241
	OpAtomicXor                                                             Op   = 242
	OpPhi                                                                   Op   = 245
	OpLoopMerge                                                             Op   = 246
	OpSelectionMerge                                                        Op   = 247
	OpLabel                                                                 Op   = 248
	OpBranch                                                                Op   = 249
	OpBranchConditional                                                     Op   = 250
	OpSwitch                                                                Op   = 251
	OpKill                                                                  Op   = 252
	OpReturn                                                                Op   = 253
	OpReturnValue                                                           Op   = 254
	OpUnreachable                                                           Op   = 255
	OpLifetimeStart                                                         Op   = 256
	OpLifetimeStop                                                          Op   = 257
	OpGroupAsyncCopy                                                        Op   = 259
	OpGroupWaitEvents                                                       Op   = 260
	OpGroupAll                                                              Op   = 261
	OpGroupAny                                                              Op   = 262
	OpGroupBroadcast                                                        Op   = 263
	OpGroupIAdd                                                             Op   = 264
	OpGroupFAdd                                                             Op   = 265
	OpGroupFMin                                                             Op   = 266
	OpGroupUMin                                                             Op   = 267
	OpGroupSMin                                                             Op   = 268
	OpGroupFMax                                                             Op   = 269
	OpGroupUMax                                                             Op   = 270
	OpGroupSMax                                                             Op   = 271
	OpReadPipe                                                              Op   = 274
	OpWritePipe                                                             Op   = 275
	OpReservedReadPipe                                                      Op   = 276
	OpReservedWritePipe                                                     Op   = 277
	OpReserveReadPipePackets                                                Op   = 278
	OpReserveWritePipePackets                                               Op   = 279
	OpCommitReadPipe                                                        Op   = 280
	OpCommitWritePipe                                                       Op   = 281
	OpIsValidReserveId                                                      Op   = 282
	OpGetNumPipePackets                                                     Op   = 283
	OpGetMaxPipePackets                                                     Op   = 284
	OpGroupReserveReadPipePackets                                           Op   = 285
	OpGroupReserveWritePipePackets                                          Op   = 286
	OpGroupCommitReadPipe                                                   Op   = 287
	OpGroupCommitWritePipe                                                  Op   = 288
	OpEnqueueMarker                                                         Op   = 291
	OpEnqueueKernel                                                         Op   = 292
	OpGetKernelNDrangeSubGroupCount                                         Op   = 293
	OpGetKernelNDrangeMaxSubGroupSize                                       Op   = 294
	OpGetKernelWorkGroupSize                                                Op   = 295
	OpGetKernelPreferredWorkGroupSizeMultiple                               Op   = 296
	OpRetainEvent                                                           Op   = 297
	OpReleaseEvent                                                          Op   = 298
	OpCreateUserEvent                                                       Op   = 299
	OpIsValidEvent                                                          Op   = 300
	OpSetUserEventStatus                                                    Op   = 301
	OpCaptureEventProfilingInfo                                             Op   = 302
	OpGetDefaultQueue                                                       Op   = 303
	OpBuildNDRange                                                          Op   = 304
	OpImageSparseSampleImplicitLod                                          Op   = 305
	OpImageSparseSampleExplicitLod                                          Op   = 306
	OpImageSparseSampleDrefImplicitLod                                      Op   = 307
	OpImageSparseSampleDrefExplicitLod                                      Op   = 308
	OpImageSparseSampleProjImplicitLod                                      Op   = 309
	OpImageSparseSampleProjExplicitLod                                      Op   = 310
	OpImageSparseSampleProjDrefImplicitLod                                  Op   = 311
	OpImageSparseSampleProjDrefExplicitLod                                  Op   = 312
	OpImageSparseFetch                                                      Op   = 313
	OpImageSparseGather                                                     Op   = 314
	OpImageSparseDrefGather                                                 Op   = 315
	OpImageSparseTexelsResident                                             Op   = 316
	OpNoLine                                                                Op   = 317
	OpAtomicFlagTestAndSet                                                  Op   = 318
	OpAtomicFlagClear                                                       Op   = 319
	OpImageSparseRead                                                       Op   = 320
	OpSizeOf                                                                Op   = 321
	OpTypePipeStorage                                                       Op   = 322
	OpConstantPipeStorage                                                   Op   = 323
	OpCreatePipeFromPipeStorage                                             Op   = 324
	OpGetKernelLocalSizeForSubgroupCount                                    Op   = 325
	OpGetKernelMaxNumSubgroups                                              Op   = 326
	OpTypeNamedBarrier                                                      Op   = 327
	OpNamedBarrierInitialize                                                Op   = 328
	OpMemoryNamedBarrier                                                    Op   = 329
	OpModuleProcessed                                                       Op   = 330
	OpExecutionModeId                                                       Op   = 331
	OpDecorateId                                                            Op   = 332
	OpGroupNonUniformElect                                                  Op   = 333
	OpGroupNonUniformAll                                                    Op   = 334
	OpGroupNonUniformAny                                                    Op   = 335
	OpGroupNonUniformAllEqual                                               Op   = 336
	OpGroupNonUniformBroadcast                                              Op   = 337
	OpGroupNonUniformBroadcastFirst                                         Op   = 338
	OpGroupNonUniformBallot                                                 Op   = 339
	OpGroupNonUniformInverseBallot                                          Op   = 340
	OpGroupNonUniformBallotBitExtract                                       Op   = 341
	OpGroupNonUniformBallotBitCount                                         Op   = 342
	OpGroupNonUniformBallotFindLSB                                          Op   = 343
	OpGroupNonUniformBallotFindMSB                                          Op   = 344
	OpGroupNonUniformShuffle                                                Op   = 345
	OpGroupNonUniformShuffleXor                                             Op   = 346
	OpGroupNonUniformShuffleUp                                              Op   = 347
	OpGroupNonUniformShuffleDown                                            Op   = 348
	OpGroupNonUniformIAdd                                                   Op   = 349
	OpGroupNonUniformFAdd                                                   Op   = 350
	OpGroupNonUniformIMul                                                   Op   = 351
	OpGroupNonUniformFMul                                                   Op   = 352
	OpGroupNonUniformSMin                                                   Op   = 353
	OpGroupNonUniformUMin                                                   Op   = 354
	OpGroupNonUniformFMin                                                   Op   = 355
	OpGroupNonUniformSMax                                                   Op   = 356
	OpGroupNonUniformUMax                                                   Op   = 357
	OpGroupNonUniformFMax                                                   Op   = 358
	OpGroupNonUniformBitwiseAnd                                             Op   = 359
	OpGroupNonUniformBitwiseOr                                              Op   = 360
	OpGroupNonUniformBitwiseXor                                             Op   = 361
	OpGroupNonUniformLogicalAnd                                             Op   = 362
	OpGroupNonUniformLogicalOr                                              Op   = 363
	OpGroupNonUniformLogicalXor                                             Op   = 364
	OpGroupNonUniformQuadBroadcast                                          Op   = 365
	OpGroupNonUniformQuadSwap                                               Op   = 366
	OpCopyLogical                                                           Op   = 400
	OpPtrEqual                                                              Op   = 401
	OpPtrNotEqual                                                           Op   = 402
	OpPtrDiff                                                               Op   = 403
	OpColorAttachmentReadEXT                                                Op   = 4160
	OpDepthAttachmentReadEXT                                                Op   = 4161
	OpStencilAttachmentReadEXT                                              Op   = 4162
	OpTypeTensorARM                                                         Op   = 4163
	OpTensorReadARM                                                         Op   = 4164
	OpTensorWriteARM                                                        Op   = 4165
	OpTensorQuerySizeARM                                                    Op   = 4166
	OpGraphConstantARM                                                      Op   = 4181
	OpGraphEntryPointARM                                                    Op   = 4182
	OpGraphARM                                                              Op   = 4183
	OpGraphInputARM                                                         Op   = 4184
	OpGraphSetOutputARM                                                     Op   = 4185
	OpGraphEndARM                                                           Op   = 4186
	OpTypeGraphARM                                                          Op   = 4190
	OpTerminateInvocation                                                   Op   = 4416
	OpTypeUntypedPointerKHR                                                 Op   = 4417
	OpUntypedVariableKHR                                                    Op   = 4418
	OpUntypedAccessChainKHR                                                 Op   = 4419
	OpUntypedInBoundsAccessChainKHR                                         Op   = 4420
	OpSubgroupBallotKHR                                                     Op   = 4421
	OpSubgroupFirstInvocationKHR                                            Op   = 4422
	OpUntypedPtrAccessChainKHR                                              Op   = 4423
	OpUntypedInBoundsPtrAccessChainKHR                                      Op   = 4424
	OpUntypedArrayLengthKHR                                                 Op   = 4425
	OpUntypedPrefetchKHR                                                    Op   = 4426
	OpFmaKHR                                                                Op   = 4427
	OpSubgroupAllKHR                                                        Op   = 4428
	OpSubgroupAnyKHR                                                        Op   = 4429
	OpSubgroupAllEqualKHR                                                   Op   = 4430
	OpGroupNonUniformRotateKHR                                              Op   = 4431
	OpSubgroupReadInvocationKHR                                             Op   = 4432
	OpExtInstWithForwardRefsKHR                                             Op   = 4433
	OpUntypedGroupAsyncCopyKHR                                              Op   = 4434
	OpTraceRayKHR                                                           Op   = 4445
	OpExecuteCallableKHR                                                    Op   = 4446
	OpConvertUToAccelerationStructureKHR                                    Op   = 4447
	OpIgnoreIntersectionKHR                                                 Op   = 4448
	OpTerminateRayKHR                                                       Op   = 4449
	OpSDot                                                                  Op   = 4450
	OpUDot                                                                  Op   = 4451
	OpSUDot                                                                 Op   = 4452
	OpSDotAccSat                                                            Op   = 4453
	OpUDotAccSat                                                            Op   = 4454
	OpSUDotAccSat                                                           Op   = 4455
	OpTypeCooperativeMatrixKHR                                              Op   = 4456
	OpCooperativeMatrixLoadKHR                                              Op   = 4457
	OpCooperativeMatrixStoreKHR                                             Op   = 4458
	OpCooperativeMatrixMulAddKHR                                            Op   = 4459
	OpCooperativeMatrixLengthKHR                                            Op   = 4460
	OpConstantCompositeReplicateEXT                                         Op   = 4461
	OpSpecConstantCompositeReplicateEXT                                     Op   = 4462
	OpCompositeConstructReplicateEXT                                        Op   = 4463
	OpTypeRayQueryKHR                                                       Op   = 4472
	OpRayQueryInitializeKHR                                                 Op   = 4473
	OpRayQueryTerminateKHR                                                  Op   = 4474
	OpRayQueryGenerateIntersectionKHR                                       Op   = 4475
	OpRayQueryConfirmIntersectionKHR                                        Op   = 4476
	OpRayQueryProceedKHR                                                    Op   = 4477
	OpRayQueryGetIntersectionTypeKHR                                        Op   = 4479
	OpImageSampleWeightedQCOM                                               Op   = 4480
	OpImageBoxFilterQCOM                                                    Op   = 4481
	OpImageBlockMatchSSDQCOM                                                Op   = 4482
	OpImageBlockMatchSADQCOM                                                Op   = 4483
	OpBitCastArrayQCOM                                                      Op   = 4497
	OpImageBlockMatchWindowSSDQCOM                                          Op   = 4500
	OpImageBlockMatchWindowSADQCOM                                          Op   = 4501
	OpImageBlockMatchGatherSSDQCOM                                          Op   = 4502
	OpImageBlockMatchGatherSADQCOM                                          Op   = 4503
	OpCompositeConstructCoopMatQCOM                                         Op   = 4540
	OpCompositeExtractCoopMatQCOM                                           Op   = 4541
	OpExtractSubArrayQCOM                                                   Op   = 4542
	OpGroupIAddNonUniformAMD                                                Op   = 5000
	OpGroupFAddNonUniformAMD                                                Op   = 5001
	OpGroupFMinNonUniformAMD                                                Op   = 5002
	OpGroupUMinNonUniformAMD                                                Op   = 5003
	OpGroupSMinNonUniformAMD                                                Op   = 5004
	OpGroupFMaxNonUniformAMD                                                Op   = 5005
	OpGroupUMaxNonUniformAMD                                                Op   = 5006
	OpGroupSMaxNonUniformAMD                                                Op   = 5007
	OpFragmentMaskFetchAMD                                                  Op   = 5011
	OpFragmentFetchAMD                                                      Op   = 5012
	OpReadClockKHR                                                          Op   = 5056
	OpAllocateNodePayloadsAMDX                                              Op   = 5074
	OpEnqueueNodePayloadsAMDX                                               Op   = 5075
	OpTypeNodePayloadArrayAMDX                                              Op   = 5076
	OpFinishWritingNodePayloadAMDX                                          Op   = 5078
	OpNodePayloadArrayLengthAMDX                                            Op   = 5090
	OpIsNodePayloadValidAMDX                                                Op   = 5101
	OpConstantStringAMDX                                                    Op   = 5103
	OpSpecConstantStringAMDX                                                Op   = 5104
	OpGroupNonUniformQuadAllKHR                                             Op   = 5110
	OpGroupNonUniformQuadAnyKHR                                             Op   = 5111
	OpTypeBufferEXT                                                         Op   = 5115
	OpBufferPointerEXT                                                      Op   = 5119
	OpAbortKHR                                                              Op   = 5121
	OpUntypedImageTexelPointerEXT                                           Op   = 5126
	OpMemberDecorateIdEXT                                                   Op   = 5127
	OpConstantSizeOfEXT                                                     Op   = 5129
	OpConstantDataKHR                                                       Op   = 5147
	OpSpecConstantDataKHR                                                   Op   = 5148
	OpPoisonKHR                                                             Op   = 5158
	OpFreezeKHR                                                             Op   = 5159
	OpHitObjectRecordHitMotionNV                                            Op   = 5249
	OpHitObjectRecordHitWithIndexMotionNV                                   Op   = 5250
	OpHitObjectRecordMissMotionNV                                           Op   = 5251
	OpHitObjectGetWorldToObjectNV                                           Op   = 5252
	OpHitObjectGetObjectToWorldNV                                           Op   = 5253
	OpHitObjectGetObjectRayDirectionNV                                      Op   = 5254
	OpHitObjectGetObjectRayOriginNV                                         Op   = 5255
	OpHitObjectTraceRayMotionNV                                             Op   = 5256
	OpHitObjectGetShaderRecordBufferHandleNV                                Op   = 5257
	OpHitObjectGetShaderBindingTableRecordIndexNV                           Op   = 5258
	OpHitObjectRecordEmptyNV                                                Op   = 5259
	OpHitObjectTraceRayNV                                                   Op   = 5260
	OpHitObjectRecordHitNV                                                  Op   = 5261
	OpHitObjectRecordHitWithIndexNV                                         Op   = 5262
	OpHitObjectRecordMissNV                                                 Op   = 5263
	OpHitObjectExecuteShaderNV                                              Op   = 5264
	OpHitObjectGetCurrentTimeNV                                             Op   = 5265
	OpHitObjectGetAttributesNV                                              Op   = 5266
	OpHitObjectGetHitKindNV                                                 Op   = 5267
	OpHitObjectGetPrimitiveIndexNV                                          Op   = 5268
	OpHitObjectGetGeometryIndexNV                                           Op   = 5269
	OpHitObjectGetInstanceIdNV                                              Op   = 5270
	OpHitObjectGetInstanceCustomIndexNV                                     Op   = 5271
	OpHitObjectGetWorldRayDirectionNV                                       Op   = 5272
	OpHitObjectGetWorldRayOriginNV                                          Op   = 5273
	OpHitObjectGetRayTMaxNV                                                 Op   = 5274
	OpHitObjectGetRayTMinNV                                                 Op   = 5275
	OpHitObjectIsEmptyNV                                                    Op   = 5276
	OpHitObjectIsHitNV                                                      Op   = 5277
	OpHitObjectIsMissNV                                                     Op   = 5278
	OpReorderThreadWithHitObjectNV                                          Op   = 5279
	OpReorderThreadWithHintNV                                               Op   = 5280
	OpTypeHitObjectNV                                                       Op   = 5281
	OpImageSampleFootprintNV                                                Op   = 5283
	OpTypeVectorIdEXT                                                       Op   = 5288
	OpCooperativeVectorMatrixMulNV                                          Op   = 5289
	OpCooperativeVectorOuterProductAccumulateNV                             Op   = 5290
	OpCooperativeVectorReduceSumAccumulateNV                                Op   = 5291
	OpCooperativeVectorMatrixMulAddNV                                       Op   = 5292
	OpCooperativeMatrixConvertNV                                            Op   = 5293
	OpEmitMeshTasksEXT                                                      Op   = 5294
	OpSetMeshOutputsEXT                                                     Op   = 5295
	OpGroupNonUniformPartitionEXT                                           Op   = 5296
	OpWritePackedPrimitiveIndices4x8NV                                      Op   = 5299
	OpFetchMicroTriangleVertexPositionNV                                    Op   = 5300
	OpFetchMicroTriangleVertexBarycentricNV                                 Op   = 5301
	OpCooperativeVectorLoadNV                                               Op   = 5302
	OpCooperativeVectorStoreNV                                              Op   = 5303
	OpHitObjectRecordFromQueryEXT                                           Op   = 5304
	OpHitObjectRecordMissEXT                                                Op   = 5305
	OpHitObjectRecordMissMotionEXT                                          Op   = 5306
	OpHitObjectGetIntersectionTriangleVertexPositionsEXT                    Op   = 5307
	OpHitObjectGetRayFlagsEXT                                               Op   = 5308
	OpHitObjectSetShaderBindingTableRecordIndexEXT                          Op   = 5309
	OpHitObjectReorderExecuteShaderEXT                                      Op   = 5310
	OpHitObjectTraceReorderExecuteEXT                                       Op   = 5311
	OpHitObjectTraceMotionReorderExecuteEXT                                 Op   = 5312
	OpTypeHitObjectEXT                                                      Op   = 5313
	OpReorderThreadWithHintEXT                                              Op   = 5314
	OpReorderThreadWithHitObjectEXT                                         Op   = 5315
	OpHitObjectTraceRayEXT                                                  Op   = 5316
	OpHitObjectTraceRayMotionEXT                                            Op   = 5317
	OpHitObjectRecordEmptyEXT                                               Op   = 5318
	OpHitObjectExecuteShaderEXT                                             Op   = 5319
	OpHitObjectGetCurrentTimeEXT                                            Op   = 5320
	OpHitObjectGetAttributesEXT                                             Op   = 5321
	OpHitObjectGetHitKindEXT                                                Op   = 5322
	OpHitObjectGetPrimitiveIndexEXT                                         Op   = 5323
	OpHitObjectGetGeometryIndexEXT                                          Op   = 5324
	OpHitObjectGetInstanceIdEXT                                             Op   = 5325
	OpHitObjectGetInstanceCustomIndexEXT                                    Op   = 5326
	OpHitObjectGetObjectRayOriginEXT                                        Op   = 5327
	OpHitObjectGetObjectRayDirectionEXT                                     Op   = 5328
	OpHitObjectGetWorldRayDirectionEXT                                      Op   = 5329
	OpHitObjectGetWorldRayOriginEXT                                         Op   = 5330
	OpHitObjectGetObjectToWorldEXT                                          Op   = 5331
	OpHitObjectGetWorldToObjectEXT                                          Op   = 5332
	OpHitObjectGetRayTMaxEXT                                                Op   = 5333
	OpReportIntersectionKHR                                                 Op   = 5334
	OpIgnoreIntersectionNV                                                  Op   = 5335
	OpTerminateRayNV                                                        Op   = 5336
	OpTraceNV                                                               Op   = 5337
	OpTraceMotionNV                                                         Op   = 5338
	OpTraceRayMotionNV                                                      Op   = 5339
	OpRayQueryGetIntersectionTriangleVertexPositionsKHR                     Op   = 5340
	OpTypeAccelerationStructureKHR                                          Op   = 5341
	OpExecuteCallableNV                                                     Op   = 5344
	OpRayQueryGetIntersectionClusterIdNV                                    Op   = 5345
	OpHitObjectGetClusterIdNV                                               Op   = 5346
	OpHitObjectGetRayTMinEXT                                                Op   = 5347
	OpHitObjectGetShaderBindingTableRecordIndexEXT                          Op   = 5348
	OpHitObjectGetShaderRecordBufferHandleEXT                               Op   = 5349
	OpHitObjectIsEmptyEXT                                                   Op   = 5350
	OpHitObjectIsHitEXT                                                     Op   = 5351
	OpHitObjectIsMissEXT                                                    Op   = 5352
	OpTypeCooperativeMatrixNV                                               Op   = 5358
	OpCooperativeMatrixLoadNV                                               Op   = 5359
	OpCooperativeMatrixStoreNV                                              Op   = 5360
	OpCooperativeMatrixMulAddNV                                             Op   = 5361
	OpCooperativeMatrixLengthNV                                             Op   = 5362
	OpBeginInvocationInterlockEXT                                           Op   = 5364
	OpEndInvocationInterlockEXT                                             Op   = 5365
	OpCooperativeMatrixReduceNV                                             Op   = 5366
	OpCooperativeMatrixLoadTensorNV                                         Op   = 5367
	OpCooperativeMatrixStoreTensorNV                                        Op   = 5368
	OpCooperativeMatrixPerElementOpNV                                       Op   = 5369
	OpTypeTensorLayoutNV                                                    Op   = 5370
	OpTypeTensorViewNV                                                      Op   = 5371
	OpCreateTensorLayoutNV                                                  Op   = 5372
	OpTensorLayoutSetDimensionNV                                            Op   = 5373
	OpTensorLayoutSetStrideNV                                               Op   = 5374
	OpTensorLayoutSliceNV                                                   Op   = 5375
	OpTensorLayoutSetClampValueNV                                           Op   = 5376
	OpCreateTensorViewNV                                                    Op   = 5377
	OpTensorViewSetDimensionNV                                              Op   = 5378
	OpTensorViewSetStrideNV                                                 Op   = 5379
	OpDemoteToHelperInvocation                                              Op   = 5380
	OpIsHelperInvocationEXT                                                 Op   = 5381
	OpTensorViewSetClipNV                                                   Op   = 5382
	OpTensorLayoutSetBlockSizeNV                                            Op   = 5384
	OpCooperativeMatrixTransposeNV                                          Op   = 5390
	OpConvertUToImageNV                                                     Op   = 5391
	OpConvertUToSamplerNV                                                   Op   = 5392
	OpConvertImageToUNV                                                     Op   = 5393
	OpConvertSamplerToUNV                                                   Op   = 5394
	OpConvertUToSampledImageNV                                              Op   = 5395
	OpConvertSampledImageToUNV                                              Op   = 5396
	OpSamplerImageAddressingModeNV                                          Op   = 5397
	OpRawAccessChainNV                                                      Op   = 5398
	OpRayQueryGetIntersectionSpherePositionNV                               Op   = 5427
	OpRayQueryGetIntersectionSphereRadiusNV                                 Op   = 5428
	OpRayQueryGetIntersectionLSSPositionsNV                                 Op   = 5429
	OpRayQueryGetIntersectionLSSRadiiNV                                     Op   = 5430
	OpRayQueryGetIntersectionLSSHitValueNV                                  Op   = 5431
	OpHitObjectGetSpherePositionNV                                          Op   = 5432
	OpHitObjectGetSphereRadiusNV                                            Op   = 5433
	OpHitObjectGetLSSPositionsNV                                            Op   = 5434
	OpHitObjectGetLSSRadiiNV                                                Op   = 5435
	OpHitObjectIsSphereHitNV                                                Op   = 5436
	OpHitObjectIsLSSHitNV                                                   Op   = 5437
	OpRayQueryIsSphereHitNV                                                 Op   = 5438
	OpRayQueryIsLSSHitNV                                                    Op   = 5439
	OpSubgroupShuffleINTEL                                                  Op   = 5571
	OpSubgroupShuffleDownINTEL                                              Op   = 5572
	OpSubgroupShuffleUpINTEL                                                Op   = 5573
	OpSubgroupShuffleXorINTEL                                               Op   = 5574
	OpSubgroupBlockReadINTEL                                                Op   = 5575
	OpSubgroupBlockWriteINTEL                                               Op   = 5576
	OpSubgroupImageBlockReadINTEL                                           Op   = 5577
	OpSubgroupImageBlockWriteINTEL                                          Op   = 5578
	OpSubgroupImageMediaBlockReadINTEL                                      Op   = 5580
	OpSubgroupImageMediaBlockWriteINTEL                                     Op   = 5581
	OpUCountLeadingZerosINTEL                                               Op   = 5585
	OpUCountTrailingZerosINTEL                                              Op   = 5586
	OpAbsISubINTEL                                                          Op   = 5587
	OpAbsUSubINTEL                                                          Op   = 5588
	OpIAddSatINTEL                                                          Op   = 5589
	OpUAddSatINTEL                                                          Op   = 5590
	OpIAverageINTEL                                                         Op   = 5591
	OpUAverageINTEL                                                         Op   = 5592
	OpIAverageRoundedINTEL                                                  Op   = 5593
	OpUAverageRoundedINTEL                                                  Op   = 5594
	OpISubSatINTEL                                                          Op   = 5595
	OpUSubSatINTEL                                                          Op   = 5596
	OpIMul32x16INTEL                                                        Op   = 5597
	OpUMul32x16INTEL                                                        Op   = 5598
	OpConstantFunctionPointerINTEL                                          Op   = 5600
	OpFunctionPointerCallINTEL                                              Op   = 5601
	OpAsmTargetINTEL                                                        Op   = 5609
	OpAsmINTEL                                                              Op   = 5610
	OpAsmCallINTEL                                                          Op   = 5611
	OpAtomicFMinEXT                                                         Op   = 5614
	OpAtomicFMaxEXT                                                         Op   = 5615
	OpAssumeTrueKHR                                                         Op   = 5630
	OpExpectKHR                                                             Op   = 5631
	OpDecorateString                                                        Op   = 5632
	OpMemberDecorateString                                                  Op   = 5633
	OpVmeImageINTEL                                                         Op   = 5699
	OpTypeVmeImageINTEL                                                     Op   = 5700
	OpTypeAvcImePayloadINTEL                                                Op   = 5701
	OpTypeAvcRefPayloadINTEL                                                Op   = 5702
	OpTypeAvcSicPayloadINTEL                                                Op   = 5703
	OpTypeAvcMcePayloadINTEL                                                Op   = 5704
	OpTypeAvcMceResultINTEL                                                 Op   = 5705
	OpTypeAvcImeResultINTEL                                                 Op   = 5706
	OpTypeAvcImeResultSingleReferenceStreamoutINTEL                         Op   = 5707
	OpTypeAvcImeResultDualReferenceStreamoutINTEL                           Op   = 5708
	OpTypeAvcImeSingleReferenceStreaminINTEL                                Op   = 5709
	OpTypeAvcImeDualReferenceStreaminINTEL                                  Op   = 5710
	OpTypeAvcRefResultINTEL                                                 Op   = 5711
	OpTypeAvcSicResultINTEL                                                 Op   = 5712
	OpSubgroupAvcMceGetDefaultInterBaseMultiReferencePenaltyINTEL           Op   = 5713
	OpSubgroupAvcMceSetInterBaseMultiReferencePenaltyINTEL                  Op   = 5714
	OpSubgroupAvcMceGetDefaultInterShapePenaltyINTEL                        Op   = 5715
	OpSubgroupAvcMceSetInterShapePenaltyINTEL                               Op   = 5716
	OpSubgroupAvcMceGetDefaultInterDirectionPenaltyINTEL                    Op   = 5717
	OpSubgroupAvcMceSetInterDirectionPenaltyINTEL                           Op   = 5718
	OpSubgroupAvcMceGetDefaultIntraLumaShapePenaltyINTEL                    Op   = 5719
	OpSubgroupAvcMceGetDefaultInterMotionVectorCostTableINTEL               Op   = 5720
	OpSubgroupAvcMceGetDefaultHighPenaltyCostTableINTEL                     Op   = 5721
	OpSubgroupAvcMceGetDefaultMediumPenaltyCostTableINTEL                   Op   = 5722
	OpSubgroupAvcMceGetDefaultLowPenaltyCostTableINTEL                      Op   = 5723
	OpSubgroupAvcMceSetMotionVectorCostFunctionINTEL                        Op   = 5724
	OpSubgroupAvcMceGetDefaultIntraLumaModePenaltyINTEL                     Op   = 5725
	OpSubgroupAvcMceGetDefaultNonDcLumaIntraPenaltyINTEL                    Op   = 5726
	OpSubgroupAvcMceGetDefaultIntraChromaModeBasePenaltyINTEL               Op   = 5727
	OpSubgroupAvcMceSetAcOnlyHaarINTEL                                      Op   = 5728
	OpSubgroupAvcMceSetSourceInterlacedFieldPolarityINTEL                   Op   = 5729
	OpSubgroupAvcMceSetSingleReferenceInterlacedFieldPolarityINTEL          Op   = 5730
	OpSubgroupAvcMceSetDualReferenceInterlacedFieldPolaritiesINTEL          Op   = 5731
	OpSubgroupAvcMceConvertToImePayloadINTEL                                Op   = 5732
	OpSubgroupAvcMceConvertToImeResultINTEL                                 Op   = 5733
	OpSubgroupAvcMceConvertToRefPayloadINTEL                                Op   = 5734
	OpSubgroupAvcMceConvertToRefResultINTEL                                 Op   = 5735
	OpSubgroupAvcMceConvertToSicPayloadINTEL                                Op   = 5736
	OpSubgroupAvcMceConvertToSicResultINTEL                                 Op   = 5737
	OpSubgroupAvcMceGetMotionVectorsINTEL                                   Op   = 5738
	OpSubgroupAvcMceGetInterDistortionsINTEL                                Op   = 5739
	OpSubgroupAvcMceGetBestInterDistortionsINTEL                            Op   = 5740
	OpSubgroupAvcMceGetInterMajorShapeINTEL                                 Op   = 5741
	OpSubgroupAvcMceGetInterMinorShapeINTEL                                 Op   = 5742
	OpSubgroupAvcMceGetInterDirectionsINTEL                                 Op   = 5743
	OpSubgroupAvcMceGetInterMotionVectorCountINTEL                          Op   = 5744
	OpSubgroupAvcMceGetInterReferenceIdsINTEL                               Op   = 5745
	OpSubgroupAvcMceGetInterReferenceInterlacedFieldPolaritiesINTEL         Op   = 5746
	OpSubgroupAvcImeInitializeINTEL                                         Op   = 5747
	OpSubgroupAvcImeSetSingleReferenceINTEL                                 Op   = 5748
	OpSubgroupAvcImeSetDualReferenceINTEL                                   Op   = 5749
	OpSubgroupAvcImeRefWindowSizeINTEL                                      Op   = 5750
	OpSubgroupAvcImeAdjustRefOffsetINTEL                                    Op   = 5751
	OpSubgroupAvcImeConvertToMcePayloadINTEL                                Op   = 5752
	OpSubgroupAvcImeSetMaxMotionVectorCountINTEL                            Op   = 5753
	OpSubgroupAvcImeSetUnidirectionalMixDisableINTEL                        Op   = 5754
	OpSubgroupAvcImeSetEarlySearchTerminationThresholdINTEL                 Op   = 5755
	OpSubgroupAvcImeSetWeightedSadINTEL                                     Op   = 5756
	OpSubgroupAvcImeEvaluateWithSingleReferenceINTEL                        Op   = 5757
	OpSubgroupAvcImeEvaluateWithDualReferenceINTEL                          Op   = 5758
	OpSubgroupAvcImeEvaluateWithSingleReferenceStreaminINTEL                Op   = 5759
	OpSubgroupAvcImeEvaluateWithDualReferenceStreaminINTEL                  Op   = 5760
	OpSubgroupAvcImeEvaluateWithSingleReferenceStreamoutINTEL               Op   = 5761
	OpSubgroupAvcImeEvaluateWithDualReferenceStreamoutINTEL                 Op   = 5762
	OpSubgroupAvcImeEvaluateWithSingleReferenceStreaminoutINTEL             Op   = 5763
	OpSubgroupAvcImeEvaluateWithDualReferenceStreaminoutINTEL               Op   = 5764
	OpSubgroupAvcImeConvertToMceResultINTEL                                 Op   = 5765
	OpSubgroupAvcImeGetSingleReferenceStreaminINTEL                         Op   = 5766
	OpSubgroupAvcImeGetDualReferenceStreaminINTEL                           Op   = 5767
	OpSubgroupAvcImeStripSingleReferenceStreamoutINTEL                      Op   = 5768
	OpSubgroupAvcImeStripDualReferenceStreamoutINTEL                        Op   = 5769
	OpSubgroupAvcImeGetStreamoutSingleReferenceMajorShapeMotionVectorsINTEL Op   = 5770
	OpSubgroupAvcImeGetStreamoutSingleReferenceMajorShapeDistortionsINTEL   Op   = 5771
	OpSubgroupAvcImeGetStreamoutSingleReferenceMajorShapeReferenceIdsINTEL  Op   = 5772
	OpSubgroupAvcImeGetStreamoutDualReferenceMajorShapeMotionVectorsINTEL   Op   = 5773
	OpSubgroupAvcImeGetStreamoutDualReferenceMajorShapeDistortionsINTEL     Op   = 5774
	OpSubgroupAvcImeGetStreamoutDualReferenceMajorShapeReferenceIdsINTEL    Op   = 5775
	OpSubgroupAvcImeGetBorderReachedINTEL                                   Op   = 5776
	OpSubgroupAvcImeGetTruncatedSearchIndicationINTEL                       Op   = 5777
	OpSubgroupAvcImeGetUnidirectionalEarlySearchTerminationINTEL            Op   = 5778
	OpSubgroupAvcImeGetWeightingPatternMinimumMotionVectorINTEL             Op   = 5779
	OpSubgroupAvcImeGetWeightingPatternMinimumDistortionINTEL               Op   = 5780
	OpSubgroupAvcFmeInitializeINTEL                                         Op   = 5781
	OpSubgroupAvcBmeInitializeINTEL                                         Op   = 5782
	OpSubgroupAvcRefConvertToMcePayloadINTEL                                Op   = 5783
	OpSubgroupAvcRefSetBidirectionalMixDisableINTEL                         Op   = 5784
	OpSubgroupAvcRefSetBilinearFilterEnableINTEL                            Op   = 5785
	OpSubgroupAvcRefEvaluateWithSingleReferenceINTEL                        Op   = 5786
	OpSubgroupAvcRefEvaluateWithDualReferenceINTEL                          Op   = 5787
	OpSubgroupAvcRefEvaluateWithMultiReferenceINTEL                         Op   = 5788
	OpSubgroupAvcRefEvaluateWithMultiReferenceInterlacedINTEL               Op   = 5789
	OpSubgroupAvcRefConvertToMceResultINTEL                                 Op   = 5790
	OpSubgroupAvcSicInitializeINTEL                                         Op   = 5791
	OpSubgroupAvcSicConfigureSkcINTEL                                       Op   = 5792
	OpSubgroupAvcSicConfigureIpeLumaINTEL                                   Op   = 5793
	OpSubgroupAvcSicConfigureIpeLumaChromaINTEL                             Op   = 5794
	OpSubgroupAvcSicGetMotionVectorMaskINTEL                                Op   = 5795
	OpSubgroupAvcSicConvertToMcePayloadINTEL                                Op   = 5796
	OpSubgroupAvcSicSetIntraLumaShapePenaltyINTEL                           Op   = 5797
	OpSubgroupAvcSicSetIntraLumaModeCostFunctionINTEL                       Op   = 5798
	OpSubgroupAvcSicSetIntraChromaModeCostFunctionINTEL                     Op   = 5799
	OpSubgroupAvcSicSetBilinearFilterEnableINTEL                            Op   = 5800
	OpSubgroupAvcSicSetSkcForwardTransformEnableINTEL                       Op   = 5801
	OpSubgroupAvcSicSetBlockBasedRawSkipSadINTEL                            Op   = 5802
	OpSubgroupAvcSicEvaluateIpeINTEL                                        Op   = 5803
	OpSubgroupAvcSicEvaluateWithSingleReferenceINTEL                        Op   = 5804
	OpSubgroupAvcSicEvaluateWithDualReferenceINTEL                          Op   = 5805
	OpSubgroupAvcSicEvaluateWithMultiReferenceINTEL                         Op   = 5806
	OpSubgroupAvcSicEvaluateWithMultiReferenceInterlacedINTEL               Op   = 5807
	OpSubgroupAvcSicConvertToMceResultINTEL                                 Op   = 5808
	OpSubgroupAvcSicGetIpeLumaShapeINTEL                                    Op   = 5809
	OpSubgroupAvcSicGetBestIpeLumaDistortionINTEL                           Op   = 5810
	OpSubgroupAvcSicGetBestIpeChromaDistortionINTEL                         Op   = 5811
	OpSubgroupAvcSicGetPackedIpeLumaModesINTEL                              Op   = 5812
	OpSubgroupAvcSicGetIpeChromaModeINTEL                                   Op   = 5813
	OpSubgroupAvcSicGetPackedSkcLumaCountThresholdINTEL                     Op   = 5814
	OpSubgroupAvcSicGetPackedSkcLumaSumThresholdINTEL                       Op   = 5815
	OpSubgroupAvcSicGetInterRawSadsINTEL                                    Op   = 5816
	OpVariableLengthArrayINTEL                                              Op   = 5818
	OpSaveMemoryINTEL                                                       Op   = 5819
	OpRestoreMemoryINTEL                                                    Op   = 5820
	OpArbitraryFloatSinCosPiALTERA                                          Op   = 5840
	OpArbitraryFloatCastALTERA                                              Op   = 5841
	OpArbitraryFloatCastFromIntALTERA                                       Op   = 5842
	OpArbitraryFloatCastToIntALTERA                                         Op   = 5843
	OpArbitraryFloatAddALTERA                                               Op   = 5846
	OpArbitraryFloatSubALTERA                                               Op   = 5847
	OpArbitraryFloatMulALTERA                                               Op   = 5848
	OpArbitraryFloatDivALTERA                                               Op   = 5849
	OpArbitraryFloatGTALTERA                                                Op   = 5850
	OpArbitraryFloatGEALTERA                                                Op   = 5851
	OpArbitraryFloatLTALTERA                                                Op   = 5852
	OpArbitraryFloatLEALTERA                                                Op   = 5853
	OpArbitraryFloatEQALTERA                                                Op   = 5854
	OpArbitraryFloatRecipALTERA                                             Op   = 5855
	OpArbitraryFloatRSqrtALTERA                                             Op   = 5856
	OpArbitraryFloatCbrtALTERA                                              Op   = 5857
	OpArbitraryFloatHypotALTERA                                             Op   = 5858
	OpArbitraryFloatSqrtALTERA                                              Op   = 5859
	OpArbitraryFloatLogINTEL                                                Op   = 5860
	OpArbitraryFloatLog2INTEL                                               Op   = 5861
	OpArbitraryFloatLog10INTEL                                              Op   = 5862
	OpArbitraryFloatLog1pINTEL                                              Op   = 5863
	OpArbitraryFloatExpINTEL                                                Op   = 5864
	OpArbitraryFloatExp2INTEL                                               Op   = 5865
	OpArbitraryFloatExp10INTEL                                              Op   = 5866
	OpArbitraryFloatExpm1INTEL                                              Op   = 5867
	OpArbitraryFloatSinINTEL                                                Op   = 5868
	OpArbitraryFloatCosINTEL                                                Op   = 5869
	OpArbitraryFloatSinCosINTEL                                             Op   = 5870
	OpArbitraryFloatSinPiINTEL                                              Op   = 5871
	OpArbitraryFloatCosPiINTEL                                              Op   = 5872
	OpArbitraryFloatASinINTEL                                               Op   = 5873
	OpArbitraryFloatASinPiINTEL                                             Op   = 5874
	OpArbitraryFloatACosINTEL                                               Op   = 5875
	OpArbitraryFloatACosPiINTEL                                             Op   = 5876
	OpArbitraryFloatATanINTEL                                               Op   = 5877
	OpArbitraryFloatATanPiINTEL                                             Op   = 5878
	OpArbitraryFloatATan2INTEL                                              Op   = 5879
	OpArbitraryFloatPowINTEL                                                Op   = 5880
	OpArbitraryFloatPowRINTEL                                               Op   = 5881
	OpArbitraryFloatPowNINTEL                                               Op   = 5882
	OpLoopControlINTEL                                                      Op   = 5887
	OpAliasDomainDeclINTEL                                                  Op   = 5911
	OpAliasScopeDeclINTEL                                                   Op   = 5912
	OpAliasScopeListDeclINTEL                                               Op   = 5913
	OpFixedSqrtALTERA                                                       Op   = 5923
	OpFixedRecipALTERA                                                      Op   = 5924
	OpFixedRsqrtALTERA                                                      Op   = 5925
	OpFixedSinALTERA                                                        Op   = 5926
	OpFixedCosALTERA                                                        Op   = 5927
	OpFixedSinCosALTERA                                                     Op   = 5928
	OpFixedSinPiALTERA                                                      Op   = 5929
	OpFixedCosPiALTERA                                                      Op   = 5930
	OpFixedSinCosPiALTERA                                                   Op   = 5931
	OpFixedLogALTERA                                                        Op   = 5932
	OpFixedExpALTERA                                                        Op   = 5933
	OpPtrCastToCrossWorkgroupALTERA                                         Op   = 5934
	OpCrossWorkgroupCastToPtrALTERA                                         Op   = 5938
	OpReadPipeBlockingALTERA                                                Op   = 5946
	OpWritePipeBlockingALTERA                                               Op   = 5947
	OpFPGARegALTERA                                                         Op   = 5949
	OpRayQueryGetRayTMinKHR                                                 Op   = 6016
	OpRayQueryGetRayFlagsKHR                                                Op   = 6017
	OpRayQueryGetIntersectionTKHR                                           Op   = 6018
	OpRayQueryGetIntersectionInstanceCustomIndexKHR                         Op   = 6019
	OpRayQueryGetIntersectionInstanceIdKHR                                  Op   = 6020
	OpRayQueryGetIntersectionInstanceShaderBindingTableRecordOffsetKHR      Op   = 6021
	OpRayQueryGetIntersectionGeometryIndexKHR                               Op   = 6022
	OpRayQueryGetIntersectionPrimitiveIndexKHR                              Op   = 6023
	OpRayQueryGetIntersectionBarycentricsKHR                                Op   = 6024
	OpRayQueryGetIntersectionFrontFaceKHR                                   Op   = 6025
	OpRayQueryGetIntersectionCandidateAABBOpaqueKHR                         Op   = 6026
	OpRayQueryGetIntersectionObjectRayDirectionKHR                          Op   = 6027
	OpRayQueryGetIntersectionObjectRayOriginKHR                             Op   = 6028
	OpRayQueryGetWorldRayDirectionKHR                                       Op   = 6029
	OpRayQueryGetWorldRayOriginKHR                                          Op   = 6030
	OpRayQueryGetIntersectionObjectToWorldKHR                               Op   = 6031
	OpRayQueryGetIntersectionWorldToObjectKHR                               Op   = 6032
	OpAtomicFAddEXT                                                         Op   = 6035
	OpTypeBufferSurfaceINTEL                                                Op   = 6086
	OpTypeStructContinuedINTEL                                              Op   = 6090
	OpConstantCompositeContinuedINTEL                                       Op   = 6091
	OpSpecConstantCompositeContinuedINTEL                                   Op   = 6092
	OpCompositeConstructContinuedINTEL                                      Op   = 6096
	OpConvertFToBF16INTEL                                                   Op   = 6116
	OpConvertBF16ToFINTEL                                                   Op   = 6117
	OpControlBarrierArriveINTEL                                             Op   = 6142
	OpControlBarrierWaitINTEL                                               Op   = 6143
	OpArithmeticFenceEXT                                                    Op   = 6145
	OpTaskSequenceCreateALTERA                                              Op   = 6163
	OpTaskSequenceAsyncALTERA                                               Op   = 6164
	OpTaskSequenceGetALTERA                                                 Op   = 6165
	OpTaskSequenceReleaseALTERA                                             Op   = 6166
	OpTypeTaskSequenceALTERA                                                Op   = 6199
	OpSubgroupBlockPrefetchINTEL                                            Op   = 6221
	OpSubgroup2DBlockLoadINTEL                                              Op   = 6231
	OpSubgroup2DBlockLoadTransformINTEL                                     Op   = 6232
	OpSubgroup2DBlockLoadTransposeINTEL                                     Op   = 6233
	OpSubgroup2DBlockPrefetchINTEL                                          Op   = 6234
	OpSubgroup2DBlockStoreINTEL                                             Op   = 6235
	OpSubgroupMatrixMultiplyAccumulateINTEL                                 Op   = 6237
	OpBitwiseFunctionINTEL                                                  Op   = 6242
	OpUntypedVariableLengthArrayINTEL                                       Op   = 6244
	OpConditionalExtensionINTEL                                             Op   = 6248
	OpConditionalEntryPointINTEL                                            Op   = 6249
	OpConditionalCapabilityINTEL                                            Op   = 6250
	OpSpecConstantTargetINTEL                                               Op   = 6251
	OpSpecConstantArchitectureINTEL                                         Op   = 6252
	OpSpecConstantCapabilitiesINTEL                                         Op   = 6253
	OpConditionalCopyObjectINTEL                                            Op   = 6254
	OpGroupIMulKHR                                                          Op   = 6401
	OpGroupFMulKHR                                                          Op   = 6402
	OpGroupBitwiseAndKHR                                                    Op   = 6403
	OpGroupBitwiseOrKHR                                                     Op   = 6404
	OpGroupBitwiseXorKHR                                                    Op   = 6405
	OpGroupLogicalAndKHR                                                    Op   = 6406
	OpGroupLogicalOrKHR                                                     Op   = 6407
	OpGroupLogicalXorKHR                                                    Op   = 6408
	OpRoundFToTF32INTEL                                                     Op   = 6426
	OpMaskedGatherINTEL                                                     Op   = 6428
	OpMaskedScatterINTEL                                                    Op   = 6429
	OpConvertHandleToImageINTEL                                             Op   = 6529
	OpConvertHandleToSamplerINTEL                                           Op   = 6530
	OpConvertHandleToSampledImageINTEL                                      Op   = 6531
	OpFDot2MixAcc32VALVE                                                    Op   = 6916
	OpFDot2MixAcc16VALVE                                                    Op   = 6917
	OpFDot4MixAcc32VALVE                                                    Op   = 6918
	StdRound                                                                     = 1
	StdRoundEven                                                                 = 2
	StdTrunc                                                                     = 3
	StdFAbs                                                                      = 4
	StdSAbs                                                                      = 5
	StdFSign                                                                     = 6
	StdSSign                                                                     = 7
	StdFloor                                                                     = 8
	StdCeil                                                                      = 9
	StdFract                                                                     = 10
	StdRadians                                                                   = 11
	StdDegrees                                                                   = 12
	StdSin                                                                       = 13
	StdCos                                                                       = 14
	StdTan                                                                       = 15
	StdAsin                                                                      = 16
	StdAcos                                                                      = 17
	StdAtan                                                                      = 18
	StdSinh                                                                      = 19
	StdCosh                                                                      = 20
	StdTanh                                                                      = 21
	StdAsinh                                                                     = 22
	StdAcosh                                                                     = 23
	StdAtanh                                                                     = 24
	StdAtan2                                                                     = 25
	StdPow                                                                       = 26
	StdExp                                                                       = 27
	StdLog                                                                       = 28
	StdExp2                                                                      = 29
	StdLog2                                                                      = 30
	StdSqrt                                                                      = 31
	StdInverseSqrt                                                               = 32
	StdDeterminant                                                               = 33
	StdMatrixInverse                                                             = 34
	StdModf                                                                      = 35
	StdModfStruct                                                                = 36
	StdFMin                                                                      = 37
	StdUMin                                                                      = 38
	StdSMin                                                                      = 39
	StdFMax                                                                      = 40
	StdUMax                                                                      = 41
	StdSMax                                                                      = 42
	StdFClamp                                                                    = 43
	StdUClamp                                                                    = 44
	StdSClamp                                                                    = 45
	StdFMix                                                                      = 46
	StdIMix                                                                      = 47
	StdStep                                                                      = 48
	StdSmoothStep                                                                = 49
	StdFma                                                                       = 50
	StdFrexp                                                                     = 51
	StdFrexpStruct                                                               = 52
	StdLdexp                                                                     = 53
	StdPackSnorm4x8                                                              = 54
	StdPackUnorm4x8                                                              = 55
	StdPackSnorm2x16                                                             = 56
	StdPackUnorm2x16                                                             = 57
	StdPackHalf2x16                                                              = 58
	StdPackDouble2x32                                                            = 59
	StdUnpackSnorm2x16                                                           = 60
	StdUnpackUnorm2x16                                                           = 61
	StdUnpackHalf2x16                                                            = 62
	StdUnpackSnorm4x8                                                            = 63
	StdUnpackUnorm4x8                                                            = 64
	StdUnpackDouble2x32                                                          = 65
	StdLength                                                                    = 66
	StdDistance                                                                  = 67
	StdCross                                                                     = 68
	StdNormalize                                                                 = 69
	StdFaceForward                                                               = 70
	StdReflect                                                                   = 71
	StdRefract                                                                   = 72
	StdFindILsb                                                                  = 73
	StdFindSMsb                                                                  = 74
	StdFindUMsb                                                                  = 75
	StdInterpolateAtCentroid                                                     = 76
	StdInterpolateAtSample                                                       = 77
	StdInterpolateAtOffset                                                       = 78
	StdNMin                                                                      = 79
	StdNMax                                                                      = 80
	StdNClamp                                                                    = 81
)

var enumerations = []Enumeration{
	{"ImageOperands", true, []Enumerant{
		{"None", 0x0000, ""},
		{"Bias", 0x0001, "\x02"},
		{"Lod", 0x0002, "\x02"},
		{"Grad", 0x0004, "\x02\x02"},
		{"ConstOffset", 0x0008, "\x02"},
		{"Offset", 0x0010, "\x02"},
		{"ConstOffsets", 0x0020, "\x02"},
		{"Sample", 0x0040, "\x02"},
		{"MinLod", 0x0080, "\x02"},
		{"MakeTexelAvailable", 0x0100, "\x02"},
		{"MakeTexelAvailableKHR", 0x0100, "\x02"},
		{"MakeTexelVisible", 0x0200, "\x02"},
		{"MakeTexelVisibleKHR", 0x0200, "\x02"},
		{"NonPrivateTexel", 0x0400, ""},
		{"NonPrivateTexelKHR", 0x0400, ""},
		{"VolatileTexel", 0x0800, ""},
		{"VolatileTexelKHR", 0x0800, ""},
		{"SignExtend", 0x1000, ""},
		{"ZeroExtend", 0x2000, ""},
		{"Nontemporal", 0x4000, ""},
		{"Offsets", 0x10000, "\x02"},
	}},
	{"FPFastMathMode", true, []Enumerant{
		{"None", 0x0000, ""},
		{"NotNaN", 0x0001, ""},
		{"NotInf", 0x0002, ""},
		{"NSZ", 0x0004, ""},
		{"AllowRecip", 0x0008, ""},
		{"Fast", 0x0010, ""},
		{"AllowContract", 0x10000, ""},
		{"AllowContractFastINTEL", 0x10000, ""},
		{"AllowReassoc", 0x20000, ""},
		{"AllowReassocINTEL", 0x20000, ""},
		{"AllowTransform", 0x40000, ""},
	}},
	{"SelectionControl", true, []Enumerant{
		{"None", 0x0000, ""},
		{"Flatten", 0x0001, ""},
		{"DontFlatten", 0x0002, ""},
	}},
	{"LoopControl", true, []Enumerant{
		{"None", 0x0000, ""},
		{"Unroll", 0x0001, ""},
		{"DontUnroll", 0x0002, ""},
		{"DependencyInfinite", 0x0004, ""},
		{"DependencyLength", 0x0008, "\x03"},
		{"MinIterations", 0x0010, "\x03"},
		{"MaxIterations", 0x0020, "\x03"},
		{"IterationMultiple", 0x0040, "\x03"},
		{"PeelCount", 0x0080, "\x03"},
		{"PartialCount", 0x0100, "\x03"},
		{"InitiationIntervalALTERA", 0x10000, "\x03"},
		{"InitiationIntervalINTEL", 0x10000, "\x03"},
		{"MaxConcurrencyALTERA", 0x20000, "\x03"},
		{"MaxConcurrencyINTEL", 0x20000, "\x03"},
		{"DependencyArrayALTERA", 0x40000, "\x03"},
		{"DependencyArrayINTEL", 0x40000, "\x03"},
		{"PipelineEnableALTERA", 0x80000, "\x03"},
		{"PipelineEnableINTEL", 0x80000, "\x03"},
		{"LoopCoalesceALTERA", 0x100000, "\x03"},
		{"LoopCoalesceINTEL", 0x100000, "\x03"},
		{"MaxInterleavingALTERA", 0x200000, "\x03"},
		{"MaxInterleavingINTEL", 0x200000, "\x03"},
		{"SpeculatedIterationsALTERA", 0x400000, "\x03"},
		{"SpeculatedIterationsINTEL", 0x400000, "\x03"},
		{"NoFusionALTERA", 0x800000, ""},
		{"NoFusionINTEL", 0x800000, ""},
		{"LoopCountALTERA", 0x1000000, "\x03"},
		{"LoopCountINTEL", 0x1000000, "\x03"},
		{"MaxReinvocationDelayALTERA", 0x2000000, "\x03"},
		{"MaxReinvocationDelayINTEL", 0x2000000, "\x03"},
	}},
	{"FunctionControl", true, []Enumerant{
		{"None", 0x0000, ""},
		{"Inline", 0x0001, ""},
		{"DontInline", 0x0002, ""},
		{"Pure", 0x0004, ""},
		{"Const", 0x0008, ""},
		{"OptNoneEXT", 0x10000, ""},
		{"OptNoneINTEL", 0x10000, ""},
	}},
	{"MemorySemantics", true, []Enumerant{
		{"Relaxed", 0x0000, ""},
		{"None", 0x0000, ""},
		{"Acquire", 0x0002, ""},
		{"Release", 0x0004, ""},
		{"AcquireRelease", 0x0008, ""},
		{"SequentiallyConsistent", 0x0010, ""},
		{"UniformMemory", 0x0040, ""},
		{"SubgroupMemory", 0x0080, ""},
		{"WorkgroupMemory", 0x0100, ""},
		{"CrossWorkgroupMemory", 0x0200, ""},
		{"AtomicCounterMemory", 0x0400, ""},
		{"ImageMemory", 0x0800, ""},
		{"OutputMemory", 0x1000, ""},
		{"OutputMemoryKHR", 0x1000, ""},
		{"MakeAvailable", 0x2000, ""},
		{"MakeAvailableKHR", 0x2000, ""},
		{"MakeVisible", 0x4000, ""},
		{"MakeVisibleKHR", 0x4000, ""},
		{"Volatile", 0x8000, ""},
	}},
	{"MemoryAccess", true, []Enumerant{
		{"None", 0x0000, ""},
		{"Volatile", 0x0001, ""},
		{"Aligned", 0x0002, "\x03"},
		{"Nontemporal", 0x0004, ""},
		{"MakePointerAvailable", 0x0008, "\x02"},
		{"MakePointerAvailableKHR", 0x0008, "\x02"},
		{"MakePointerVisible", 0x0010, "\x02"},
		{"MakePointerVisibleKHR", 0x0010, "\x02"},
		{"NonPrivatePointer", 0x0020, ""},
		{"NonPrivatePointerKHR", 0x0020, ""},
		{"AliasScopeINTELMask", 0x10000, "\x02"},
		{"NoAliasINTELMask", 0x20000, "\x02"},
	}},
	{"KernelProfilingInfo", true, []Enumerant{
		{"None", 0x0000, ""},
		{"CmdExecTime", 0x0001, ""},
	}},
	{"RayFlags", true, []Enumerant{
		{"NoneKHR", 0x0000, ""},
		{"OpaqueKHR", 0x0001, ""},
		{"NoOpaqueKHR", 0x0002, ""},
		{"TerminateOnFirstHitKHR", 0x0004, ""},
		{"SkipClosestHitShaderKHR", 0x0008, ""},
		{"CullBackFacingTrianglesKHR", 0x0010, ""},
		{"CullFrontFacingTrianglesKHR", 0x0020, ""},
		{"CullOpaqueKHR", 0x0040, ""},
		{"CullNoOpaqueKHR", 0x0080, ""},
		{"SkipTrianglesKHR", 0x0100, ""},
		{"SkipBuiltinPrimitivesNV", 0x0100, ""},
		{"SkipAABBsKHR", 0x0200, ""},
		{"ForceOpacityMicromap2StateEXT", 0x0400, ""},
	}},
	{"FragmentShadingRate", true, []Enumerant{
		{"Vertical2Pixels", 0x0001, ""},
		{"Vertical4Pixels", 0x0002, ""},
		{"Horizontal2Pixels", 0x0004, ""},
		{"Horizontal4Pixels", 0x0008, ""},
	}},
	{"RawAccessChainOperands", true, []Enumerant{
		{"None", 0x0000, ""},
		{"RobustnessPerComponentNV", 0x0001, ""},
		{"RobustnessPerElementNV", 0x0002, ""},
	}},
	{"SourceLanguage", false, []Enumerant{
		{"Unknown", 0, ""},
		{"ESSL", 1, ""},
		{"GLSL", 2, ""},
		{"OpenCL_C", 3, ""},
		{"OpenCL_CPP", 4, ""},
		{"HLSL", 5, ""},
		{"CPP_for_OpenCL", 6, ""},
		{"SYCL", 7, ""},
		{"HERO_C", 8, ""},
		{"NZSL", 9, ""},
		{"WGSL", 10, ""},
		{"Slang", 11, ""},
		{"Zig", 12, ""},
		{"Rust", 13, ""},
	}},
	{"ExecutionModel", false, []Enumerant{
		{"Vertex", 0, ""},
		{"TessellationControl", 1, ""},
		{"TessellationEvaluation", 2, ""},
		{"Geometry", 3, ""},
		{"Fragment", 4, ""},
		{"GLCompute", 5, ""},
		{"Kernel", 6, ""},
		{"TaskNV", 5267, ""},
		{"MeshNV", 5268, ""},
		{"RayGenerationKHR", 5313, ""},
		{"RayGenerationNV", 5313, ""},
		{"IntersectionKHR", 5314, ""},
		{"IntersectionNV", 5314, ""},
		{"AnyHitKHR", 5315, ""},
		{"AnyHitNV", 5315, ""},
		{"ClosestHitKHR", 5316, ""},
		{"ClosestHitNV", 5316, ""},
		{"MissKHR", 5317, ""},
		{"MissNV", 5317, ""},
		{"CallableKHR", 5318, ""},
		{"CallableNV", 5318, ""},
		{"TaskEXT", 5364, ""},
		{"MeshEXT", 5365, ""},
	}},
	{"AddressingModel", false, []Enumerant{
		{"Logical", 0, ""},
		{"Physical32", 1, ""},
		{"Physical64", 2, ""},
		{"PhysicalStorageBuffer64", 5348, ""},
		{"PhysicalStorageBuffer64EXT", 5348, ""},
	}},
	{"MemoryModel", false, []Enumerant{
		{"Simple", 0, ""},
		{"GLSL450", 1, ""},
		{"OpenCL", 2, ""},
		{"Vulkan", 3, ""},
		{"VulkanKHR", 3, ""},
	}},
	{"ExecutionMode", false, []Enumerant{
		{"Invocations", 0, "\x03"},
		{"SpacingEqual", 1, ""},
		{"SpacingFractionalEven", 2, ""},
		{"SpacingFractionalOdd", 3, ""},
		{"VertexOrderCw", 4, ""},
		{"VertexOrderCcw", 5, ""},
		{"PixelCenterInteger", 6, ""},
		{"OriginUpperLeft", 7, ""},
		{"OriginLowerLeft", 8, ""},
		{"EarlyFragmentTests", 9, ""},
		{"PointMode", 10, ""},
		{"Xfb", 11, ""},
		{"DepthReplacing", 12, ""},
		{"DepthGreater", 14, ""},
		{"DepthLess", 15, ""},
		{"DepthUnchanged", 16, ""},
		{"LocalSize", 17, "\x03\x03\x03"},
		{"LocalSizeHint", 18, "\x03\x03\x03"},
		{"InputPoints", 19, ""},
		{"InputLines", 20, ""},
		{"InputLinesAdjacency", 21, ""},
		{"Triangles", 22, ""},
		{"InputTrianglesAdjacency", 23, ""},
		{"Quads", 24, ""},
		{"Isolines", 25, ""},
		{"OutputVertices", 26, "\x03"},
		{"OutputPoints", 27, ""},
		{"OutputLineStrip", 28, ""},
		{"OutputTriangleStrip", 29, ""},
		{"VecTypeHint", 30, "\x03"},
		{"ContractionOff", 31, ""},
		{"Initializer", 33, ""},
		{"Finalizer", 34, ""},
		{"SubgroupSize", 35, "\x03"},
		{"SubgroupsPerWorkgroup", 36, "\x03"},
		{"SubgroupsPerWorkgroupId", 37, "\x02"},
		{"LocalSizeId", 38, "\x02\x02\x02"},
		{"LocalSizeHintId", 39, "\x02\x02\x02"},
		{"NonCoherentColorAttachmentReadEXT", 4169, ""},
		{"NonCoherentDepthAttachmentReadEXT", 4170, ""},
		{"NonCoherentStencilAttachmentReadEXT", 4171, ""},
		{"SubgroupUniformControlFlowKHR", 4421, ""},
		{"PostDepthCoverage", 4446, ""},
		{"DenormPreserve", 4459, "\x03"},
		{"DenormFlushToZero", 4460, "\x03"},
		{"SignedZeroInfNanPreserve", 4461, "\x03"},
		{"RoundingModeRTE", 4462, "\x03"},
		{"RoundingModeRTZ", 4463, "\x03"},
		{"NonCoherentTileAttachmentReadQCOM", 4489, ""},
		{"TileShadingRateQCOM", 4490, "\x03\x03\x03"},
		{"EarlyAndLateFragmentTestsAMD", 5017, ""},
		{"StencilRefReplacingEXT", 5027, ""},
		{"CoalescingAMDX", 5069, ""},
		{"IsApiEntryAMDX", 5070, "\x02"},
		{"MaxNodeRecursionAMDX", 5071, "\x02"},
		{"StaticNumWorkgroupsAMDX", 5072, "\x02\x02\x02"},
		{"ShaderIndexAMDX", 5073, "\x02"},
		{"MaxNumWorkgroupsAMDX", 5077, "\x02\x02\x02"},
		{"StencilRefUnchangedFrontAMD", 5079, ""},
		{"StencilRefGreaterFrontAMD", 5080, ""},
		{"StencilRefLessFrontAMD", 5081, ""},
		{"StencilRefUnchangedBackAMD", 5082, ""},
		{"StencilRefGreaterBackAMD", 5083, ""},
		{"StencilRefLessBackAMD", 5084, ""},
		{"QuadDerivativesKHR", 5088, ""},
		{"RequireFullQuadsKHR", 5089, ""},
		{"SharesInputWithAMDX", 5102, "\x02\x02"},
		{"ArithmeticPoisonKHR", 5157, ""},
		{"OutputLinesEXT", 5269, ""},
		{"OutputLinesNV", 5269, ""},
		{"OutputPrimitivesEXT", 5270, "\x03"},
		{"OutputPrimitivesNV", 5270, "\x03"},
		{"DerivativeGroupQuadsKHR", 5289, ""},
		{"DerivativeGroupQuadsNV", 5289, ""},
		{"DerivativeGroupLinearKHR", 5290, ""},
		{"DerivativeGroupLinearNV", 5290, ""},
		{"OutputTrianglesEXT", 5298, ""},
		{"OutputTrianglesNV", 5298, ""},
		{"PixelInterlockOrderedEXT", 5366, ""},
		{"PixelInterlockUnorderedEXT", 5367, ""},
		{"SampleInterlockOrderedEXT", 5368, ""},
		{"SampleInterlockUnorderedEXT", 5369, ""},
		{"ShadingRateInterlockOrderedEXT", 5370, ""},
		{"ShadingRateInterlockUnorderedEXT", 5371, ""},
		{"Shader64BitIndexingEXT", 5427, ""},
		{"SharedLocalMemorySizeINTEL", 5618, "\x03"},
		{"RoundingModeRTPINTEL", 5620, "\x03"},
		{"RoundingModeRTNINTEL", 5621, "\x03"},
		{"FloatingPointModeALTINTEL", 5622, "\x03"},
		{"FloatingPointModeIEEEINTEL", 5623, "\x03"},
		{"MaxWorkgroupSizeINTEL", 5893, "\x03\x03\x03"},
		{"MaxWorkDimINTEL", 5894, "\x03"},
		{"NoGlobalOffsetINTEL", 5895, ""},
		{"NumSIMDWorkitemsINTEL", 5896, "\x03"},
		{"SchedulerTargetFmaxMhzINTEL", 5903, "\x03"},
		{"MaximallyReconvergesKHR", 6023, ""},
		{"FPFastMathDefault", 6028, "\x02\x02"},
		{"StreamingInterfaceINTEL", 6154, "\x03"},
		{"RegisterMapInterfaceINTEL", 6160, "\x03"},
		{"NamedBarrierCountINTEL", 6417, "\x03"},
		{"MaximumRegistersINTEL", 6461, "\x03"},
		{"MaximumRegistersIdINTEL", 6462, "\x02"},
		{"NamedMaximumRegistersINTEL", 6463, "\x3e"},
	}},
	{"StorageClass", false, []Enumerant{
		{"UniformConstant", 0, ""},
		{"Input", 1, ""},
		{"Uniform", 2, ""},
		{"Output", 3, ""},
		{"Workgroup", 4, ""},
		{"CrossWorkgroup", 5, ""},
		{"Private", 6, ""},
		{"Function", 7, ""},
		{"Generic", 8, ""},
		{"PushConstant", 9, ""},
		{"AtomicCounter", 10, ""},
		{"Image", 11, ""},
		{"StorageBuffer", 12, ""},
		{"TileImageEXT", 4172, ""},
		{"TileAttachmentQCOM", 4491, ""},
		{"NodePayloadAMDX", 5068, ""},
		{"CallableDataKHR", 5328, ""},
		{"CallableDataNV", 5328, ""},
		{"IncomingCallableDataKHR", 5329, ""},
		{"IncomingCallableDataNV", 5329, ""},
		{"RayPayloadKHR", 5338, ""},
		{"RayPayloadNV", 5338, ""},
		{"HitAttributeKHR", 5339, ""},
		{"HitAttributeNV", 5339, ""},
		{"IncomingRayPayloadKHR", 5342, ""},
		{"IncomingRayPayloadNV", 5342, ""},
		{"ShaderRecordBufferKHR", 5343, ""},
		{"ShaderRecordBufferNV", 5343, ""},
		{"PhysicalStorageBuffer", 5349, ""},
		{"PhysicalStorageBufferEXT", 5349, ""},
		{"HitObjectAttributeNV", 5385, ""},
		{"TaskPayloadWorkgroupEXT", 5402, ""},
		{"HitObjectAttributeEXT", 5411, ""},
		{"CodeSectionINTEL", 5605, ""},
		{"DeviceOnlyALTERA", 5936, ""},
		{"DeviceOnlyINTEL", 5936, ""},
		{"HostOnlyALTERA", 5937, ""},
		{"HostOnlyINTEL", 5937, ""},
	}},
	{"Dim", false, []Enumerant{
		{"1D", 0, ""},
		{"2D", 1, ""},
		{"3D", 2, ""},
		{"Cube", 3, ""},
		{"Rect", 4, ""},
		{"Buffer", 5, ""},
		{"SubpassData", 6, ""},
		{"TileImageDataEXT", 4173, ""},
	}},
	{"SamplerAddressingMode", false, []Enumerant{
		{"None", 0, ""},
		{"ClampToEdge", 1, ""},
		{"Clamp", 2, ""},
		{"Repeat", 3, ""},
		{"RepeatMirrored", 4, ""},
	}},
	{"SamplerFilterMode", false, []Enumerant{
		{"Nearest", 0, ""},
		{"Linear", 1, ""},
	}},
	{"ImageFormat", false, []Enumerant{
		{"Unknown", 0, ""},
		{"Rgba32f", 1, ""},
		{"Rgba16f", 2, ""},
		{"R32f", 3, ""},
		{"Rgba8", 4, ""},
		{"Rgba8Snorm", 5, ""},
		{"Rg32f", 6, ""},
		{"Rg16f", 7, ""},
		{"R11fG11fB10f", 8, ""},
		{"R16f", 9, ""},
		{"Rgba16", 10, ""},
		{"Rgb10A2", 11, ""},
		{"Rg16", 12, ""},
		{"Rg8", 13, ""},
		{"R16", 14, ""},
		{"R8", 15, ""},
		{"Rgba16Snorm", 16, ""},
		{"Rg16Snorm", 17, ""},
		{"Rg8Snorm", 18, ""},
		{"R16Snorm", 19, ""},
		{"R8Snorm", 20, ""},
		{"Rgba32i", 21, ""},
		{"Rgba16i", 22, ""},
		{"Rgba8i", 23, ""},
		{"R32i", 24, ""},
		{"Rg32i", 25, ""},
		{"Rg16i", 26, ""},
		{"Rg8i", 27, ""},
		{"R16i", 28, ""},
		{"R8i", 29, ""},
		{"Rgba32ui", 30, ""},
		{"Rgba16ui", 31, ""},
		{"Rgba8ui", 32, ""},
		{"R32ui", 33, ""},
		{"Rgb10a2ui", 34, ""},
		{"Rg32ui", 35, ""},
		{"Rg16ui", 36, ""},
		{"Rg8ui", 37, ""},
		{"R16ui", 38, ""},
		{"R8ui", 39, ""},
		{"R64ui", 40, ""},
		{"R64i", 41, ""},
	}},
	{"ImageChannelOrder", false, []Enumerant{
		{"R", 0, ""},
		{"A", 1, ""},
		{"RG", 2, ""},
		{"RA", 3, ""},
		{"RGB", 4, ""},
		{"RGBA", 5, ""},
		{"BGRA", 6, ""},
		{"ARGB", 7, ""},
		{"Intensity", 8, ""},
		{"Luminance", 9, ""},
		{"Rx", 10, ""},
		{"RGx", 11, ""},
		{"RGBx", 12, ""},
		{"Depth", 13, ""},
		{"DepthStencil", 14, ""},
		{"sRGB", 15, ""},
		{"sRGBx", 16, ""},
		{"sRGBA", 17, ""},
		{"sBGRA", 18, ""},
		{"ABGR", 19, ""},
	}},
	{"ImageChannelDataType", false, []Enumerant{
		{"SnormInt8", 0, ""},
		{"SnormInt16", 1, ""},
		{"UnormInt8", 2, ""},
		{"UnormInt16", 3, ""},
		{"UnormShort565", 4, ""},
		{"UnormShort555", 5, ""},
		{"UnormInt101010", 6, ""},
		{"SignedInt8", 7, ""},
		{"SignedInt16", 8, ""},
		{"SignedInt32", 9, ""},
		{"UnsignedInt8", 10, ""},
		{"UnsignedInt16", 11, ""},
		{"UnsignedInt32", 12, ""},
		{"HalfFloat", 13, ""},
		{"Float", 14, ""},
		{"UnormInt24", 15, ""},
		{"UnormInt101010_2", 16, ""},
		{"UnormInt10X6EXT", 17, ""},
		{"UnsignedIntRaw10EXT", 19, ""},
		{"UnsignedIntRaw12EXT", 20, ""},
		{"UnormInt2_101010EXT", 21, ""},
		{"UnsignedInt10X6EXT", 22, ""},
		{"UnsignedInt12X4EXT", 23, ""},
		{"UnsignedInt14X2EXT", 24, ""},
		{"UnormInt12X4EXT", 25, ""},
		{"UnormInt14X2EXT", 26, ""},
	}},
	{"FPRoundingMode", false, []Enumerant{
		{"RTE", 0, ""},
		{"RTZ", 1, ""},
		{"RTP", 2, ""},
		{"RTN", 3, ""},
	}},
	{"FPDenormMode", false, []Enumerant{
		{"Preserve", 0, ""},
		{"FlushToZero", 1, ""},
	}},
	{"QuantizationModes", false, []Enumerant{
		{"TRN", 0, ""},
		{"TRN_ZERO", 1, ""},
		{"RND", 2, ""},
		{"RND_ZERO", 3, ""},
		{"RND_INF", 4, ""},
		{"RND_MIN_INF", 5, ""},
		{"RND_CONV", 6, ""},
		{"RND_CONV_ODD", 7, ""},
	}},
	{"FPOperationMode", false, []Enumerant{
		{"IEEE", 0, ""},
		{"ALT", 1, ""},
	}},
	{"OverflowModes", false, []Enumerant{
		{"WRAP", 0, ""},
		{"SAT", 1, ""},
		{"SAT_ZERO", 2, ""},
		{"SAT_SYM", 3, ""},
	}},
	{"LinkageType", false, []Enumerant{
		{"Export", 0, ""},
		{"Import", 1, ""},
		{"LinkOnceODR", 2, ""},
	}},
	{"AccessQualifier", false, []Enumerant{
		{"ReadOnly", 0, ""},
		{"WriteOnly", 1, ""},
		{"ReadWrite", 2, ""},
	}},
	{"HostAccessQualifier", false, []Enumerant{
		{"NoneINTEL", 0, ""},
		{"ReadINTEL", 1, ""},
		{"WriteINTEL", 2, ""},
		{"ReadWriteINTEL", 3, ""},
	}},
	{"FunctionParameterAttribute", false, []Enumerant{
		{"Zext", 0, ""},
		{"Sext", 1, ""},
		{"ByVal", 2, ""},
		{"Sret", 3, ""},
		{"NoAlias", 4, ""},
		{"NoCapture", 5, ""},
		{"NoWrite", 6, ""},
		{"NoReadWrite", 7, ""},
		{"RuntimeAlignedALTERA", 5940, ""},
		{"RuntimeAlignedINTEL", 5940, ""},
	}},
	{"Decoration", false, []Enumerant{
		{"RelaxedPrecision", 0, ""},
		{"SpecId", 1, "\x03"},
		{"Block", 2, ""},
		{"BufferBlock", 3, ""},
		{"RowMajor", 4, ""},
		{"ColMajor", 5, ""},
		{"ArrayStride", 6, "\x03"},
		{"MatrixStride", 7, "\x03"},
		{"GLSLShared", 8, ""},
		{"GLSLPacked", 9, ""},
		{"CPacked", 10, ""},
		{"BuiltIn", 11, "\x2c"},
		{"NoPerspective", 13, ""},
		{"Flat", 14, ""},
		{"Patch", 15, ""},
		{"Centroid", 16, ""},
		{"Sample", 17, ""},
		{"Invariant", 18, ""},
		{"Restrict", 19, ""},
		{"Aliased", 20, ""},
		{"Volatile", 21, ""},
		{"Constant", 22, ""},
		{"Coherent", 23, ""},
		{"NonWritable", 24, ""},
		{"NonReadable", 25, ""},
		{"Uniform", 26, ""},
		{"UniformId", 27, "\x02"},
		{"SaturatedConversion", 28, ""},
		{"Stream", 29, "\x03"},
		{"Location", 30, "\x03"},
		{"Component", 31, "\x03"},
		{"Index", 32, "\x03"},
		{"Binding", 33, "\x03"},
		{"DescriptorSet", 34, "\x03"},
		{"Offset", 35, "\x03"},
		{"XfbBuffer", 36, "\x03"},
		{"XfbStride", 37, "\x03"},
		{"FuncParamAttr", 38, "\x2a"},
		{"FPRoundingMode", 39, "\x22"},
		{"FPFastMathMode", 40, "\x0c"},
		{"LinkageAttributes", 41, "\x04\x27"},
		{"NoContraction", 42, ""},
		{"InputAttachmentIndex", 43, "\x03"},
		{"Alignment", 44, "\x03"},
		{"MaxByteOffset", 45, "\x03"},
		{"AlignmentId", 46, "\x02"},
		{"MaxByteOffsetId", 47, "\x02"},
		{"SaturatedToLargestFloat8NormalConversionEXT", 4216, ""},
		{"NoSignedWrap", 4469, ""},
		{"NoUnsignedWrap", 4470, ""},
		{"WeightTextureQCOM", 4487, ""},
		{"BlockMatchTextureQCOM", 4488, ""},
		{"BlockMatchSamplerQCOM", 4499, ""},
		{"ExplicitInterpAMD", 4999, ""},
		{"NodeSharesPayloadLimitsWithAMDX", 5019, "\x02"},
		{"NodeMaxPayloadsAMDX", 5020, "\x02"},
		{"TrackFinishWritingAMDX", 5078, ""},
		{"PayloadNodeNameAMDX", 5091, "\x02"},
		{"PayloadNodeBaseIndexAMDX", 5098, "\x02"},
		{"PayloadNodeSparseArrayAMDX", 5099, ""},
		{"PayloadNodeArraySizeAMDX", 5100, "\x02"},
		{"PayloadDispatchIndirectAMDX", 5105, ""},
		{"ArrayStrideIdEXT", 5124, "\x02"},
		{"OffsetIdEXT", 5125, "\x02"},
		{"UTFEncodedKHR", 5145, ""},
		{"OverrideCoverageNV", 5248, ""},
		{"PassthroughNV", 5250, ""},
		{"ViewportRelativeNV", 5252, ""},
		{"SecondaryViewportRelativeNV", 5256, "\x03"},
		{"PerPrimitiveEXT", 5271, ""},
		{"PerPrimitiveNV", 5271, ""},
		{"PerViewNV", 5272, ""},
		{"PerTaskNV", 5273, ""},
		{"PerVertexKHR", 5285, ""},
		{"PerVertexNV", 5285, ""},
		{"NonUniform", 5300, ""},
		{"NonUniformEXT", 5300, ""},
		{"RestrictPointer", 5355, ""},
		{"RestrictPointerEXT", 5355, ""},
		{"AliasedPointer", 5356, ""},
		{"AliasedPointerEXT", 5356, ""},
		{"MemberOffsetNV", 5358, "\x03"},
		{"HitObjectShaderRecordBufferNV", 5386, ""},
		{"HitObjectShaderRecordBufferEXT", 5389, ""},
		{"BankNV", 5397, "\x03"},
		{"BindlessSamplerNV", 5398, ""},
		{"BindlessImageNV", 5399, ""},
		{"BoundSamplerNV", 5400, ""},
		{"BoundImageNV", 5401, ""},
		{"SIMTCallINTEL", 5599, "\x03"},
		{"ReferencedIndirectlyINTEL", 5602, ""},
		{"ClobberINTEL", 5607, "\x04"},
		{"SideEffectsINTEL", 5608, ""},
		{"VectorComputeVariableINTEL", 5624, ""},
		{"FuncParamIOKindINTEL", 5625, "\x03"},
		{"VectorComputeFunctionINTEL", 5626, ""},
		{"StackCallINTEL", 5627, ""},
		{"GlobalVariableOffsetINTEL", 5628, "\x03"},
		{"CounterBuffer", 5634, "\x02"},
		{"HlslCounterBufferGOOGLE", 5634, "\x02"},
		{"UserSemantic", 5635, "\x04"},
		{"HlslSemanticGOOGLE", 5635, "\x04"},
		{"UserTypeGOOGLE", 5636, "\x04"},
		{"FunctionRoundingModeINTEL", 5822, "\x03\x22"},
		{"FunctionDenormModeINTEL", 5823, "\x03\x23"},
		{"RegisterALTERA", 5825, ""},
		{"RegisterINTEL", 5825, ""},
		{"MemoryALTERA", 5826, "\x04"},
		{"MemoryINTEL", 5826, "\x04"},
		{"NumbanksALTERA", 5827, "\x03"},
		{"NumbanksINTEL", 5827, "\x03"},
		{"BankwidthALTERA", 5828, "\x03"},
		{"BankwidthINTEL", 5828, "\x03"},
		{"MaxPrivateCopiesALTERA", 5829, "\x03"},
		{"MaxPrivateCopiesINTEL", 5829, "\x03"},
		{"SinglepumpALTERA", 5830, ""},
		{"SinglepumpINTEL", 5830, ""},
		{"DoublepumpALTERA", 5831, ""},
		{"DoublepumpINTEL", 5831, ""},
		{"MaxReplicatesALTERA", 5832, "\x03"},
		{"MaxReplicatesINTEL", 5832, "\x03"},
		{"SimpleDualPortALTERA", 5833, ""},
		{"SimpleDualPortINTEL", 5833, ""},
		{"MergeALTERA", 5834, "\x04\x04"},
		{"MergeINTEL", 5834, "\x04\x04"},
		{"BankBitsALTERA", 5835, "\x03"},
		{"BankBitsINTEL", 5835, "\x03"},
		{"ForcePow2DepthALTERA", 5836, "\x03"},
		{"ForcePow2DepthINTEL", 5836, "\x03"},
		{"StridesizeALTERA", 5883, "\x03"},
		{"StridesizeINTEL", 5883, "\x03"},
		{"WordsizeALTERA", 5884, "\x03"},
		{"WordsizeINTEL", 5884, "\x03"},
		{"TrueDualPortALTERA", 5885, ""},
		{"TrueDualPortINTEL", 5885, ""},
		{"BurstCoalesceALTERA", 5899, ""},
		{"BurstCoalesceINTEL", 5899, ""},
		{"CacheSizeALTERA", 5900, "\x03"},
		{"CacheSizeINTEL", 5900, "\x03"},
		{"DontStaticallyCoalesceALTERA", 5901, ""},
		{"DontStaticallyCoalesceINTEL", 5901, ""},
		{"PrefetchALTERA", 5902, "\x03"},
		{"PrefetchINTEL", 5902, "\x03"},
		{"StallEnableALTERA", 5905, ""},
		{"StallEnableINTEL", 5905, ""},
		{"FuseLoopsInFunctionALTERA", 5907, ""},
		{"FuseLoopsInFunctionINTEL", 5907, ""},
		{"MathOpDSPModeALTERA", 5909, "\x03\x03"},
		{"MathOpDSPModeINTEL", 5909, "\x03\x03"},
		{"AliasScopeINTEL", 5914, "\x02"},
		{"NoAliasINTEL", 5915, "\x02"},
		{"InitiationIntervalALTERA", 5917, "\x03"},
		{"InitiationIntervalINTEL", 5917, "\x03"},
		{"MaxConcurrencyALTERA", 5918, "\x03"},
		{"MaxConcurrencyINTEL", 5918, "\x03"},
		{"PipelineEnableALTERA", 5919, "\x03"},
		{"PipelineEnableINTEL", 5919, "\x03"},
		{"BufferLocationALTERA", 5921, "\x03"},
		{"BufferLocationINTEL", 5921, "\x03"},
		{"IOPipeStorageALTERA", 5944, "\x03"},
		{"IOPipeStorageINTEL", 5944, "\x03"},
		{"FunctionFloatingPointModeINTEL", 6080, "\x03\x25"},
		{"SingleElementVectorINTEL", 6085, ""},
		{"VectorComputeCallableFunctionINTEL", 6087, ""},
		{"MediaBlockIOINTEL", 6140, ""},
		{"StallFreeALTERA", 6151, ""},
		{"StallFreeINTEL", 6151, ""},
		{"FPMaxErrorDecorationINTEL", 6170, "\x05"},
		{"LatencyControlLabelALTERA", 6172, "\x03"},
		{"LatencyControlLabelINTEL", 6172, "\x03"},
		{"LatencyControlConstraintALTERA", 6173, "\x03\x03\x03"},
		{"LatencyControlConstraintINTEL", 6173, "\x03\x03\x03"},
		{"ConduitKernelArgumentALTERA", 6175, ""},
		{"ConduitKernelArgumentINTEL", 6175, ""},
		{"RegisterMapKernelArgumentALTERA", 6176, ""},
		{"RegisterMapKernelArgumentINTEL", 6176, ""},
		{"MMHostInterfaceAddressWidthALTERA", 6177, "\x03"},
		{"MMHostInterfaceAddressWidthINTEL", 6177, "\x03"},
		{"MMHostInterfaceDataWidthALTERA", 6178, "\x03"},
		{"MMHostInterfaceDataWidthINTEL", 6178, "\x03"},
		{"MMHostInterfaceLatencyALTERA", 6179, "\x03"},
		{"MMHostInterfaceLatencyINTEL", 6179, "\x03"},
		{"MMHostInterfaceReadWriteModeALTERA", 6180, "\x28"},
		{"MMHostInterfaceReadWriteModeINTEL", 6180, "\x28"},
		{"MMHostInterfaceMaxBurstALTERA", 6181, "\x03"},
		{"MMHostInterfaceMaxBurstINTEL", 6181, "\x03"},
		{"MMHostInterfaceWaitRequestALTERA", 6182, "\x03"},
		{"MMHostInterfaceWaitRequestINTEL", 6182, "\x03"},
		{"StableKernelArgumentALTERA", 6183, ""},
		{"StableKernelArgumentINTEL", 6183, ""},
		{"HostAccessINTEL", 6188, "\x29\x04"},
		{"InitModeALTERA", 6190, "\x3b"},
		{"InitModeINTEL", 6190, "\x3b"},
		{"ImplementInRegisterMapALTERA", 6191, "\x03"},
		{"ImplementInRegisterMapINTEL", 6191, "\x03"},
		{"ConditionalINTEL", 6247, "\x02"},
		{"CacheControlLoadINTEL", 6442, "\x03\x3c"},
		{"CacheControlStoreINTEL", 6443, "\x03\x3d"},
	}},
	{"BuiltIn", false, []Enumerant{
		{"Position", 0, ""},
		{"PointSize", 1, ""},
		{"ClipDistance", 3, ""},
		{"CullDistance", 4, ""},
		{"VertexId", 5, ""},
		{"InstanceId", 6, ""},
		{"PrimitiveId", 7, ""},
		{"InvocationId", 8, ""},
		{"Layer", 9, ""},
		{"ViewportIndex", 10, ""},
		{"TessLevelOuter", 11, ""},
		{"TessLevelInner", 12, ""},
		{"TessCoord", 13, ""},
		{"PatchVertices", 14, ""},
		{"FragCoord", 15, ""},
		{"PointCoord", 16, ""},
		{"FrontFacing", 17, ""},
		{"SampleId", 18, ""},
		{"SamplePosition", 19, ""},
		{"SampleMask", 20, ""},
		{"FragDepth", 22, ""},
		{"HelperInvocation", 23, ""},
		{"NumWorkgroups", 24, ""},
		{"WorkgroupSize", 25, ""},
		{"WorkgroupId", 26, ""},
		{"LocalInvocationId", 27, ""},
		{"GlobalInvocationId", 28, ""},
		{"LocalInvocationIndex", 29, ""},
		{"WorkDim", 30, ""},
		{"GlobalSize", 31, ""},
		{"EnqueuedWorkgroupSize", 32, ""},
		{"GlobalOffset", 33, ""},
		{"GlobalLinearId", 34, ""},
		{"SubgroupSize", 36, ""},
		{"SubgroupMaxSize", 37, ""},
		{"NumSubgroups", 38, ""},
		{"NumEnqueuedSubgroups", 39, ""},
		{"SubgroupId", 40, ""},
		{"SubgroupLocalInvocationId", 41, ""},
		{"VertexIndex", 42, ""},
		{"InstanceIndex", 43, ""},
		{"CoreIDARM", 4160, ""},
		{"CoreCountARM", 4161, ""},
		{"CoreMaxIDARM", 4162, ""},
		{"WarpIDARM", 4163, ""},
		{"WarpMaxIDARM", 4164, ""},
		{"SubgroupEqMask", 4416, ""},
		{"SubgroupEqMaskKHR", 4416, ""},
		{"SubgroupGeMask", 4417, ""},
		{"SubgroupGeMaskKHR", 4417, ""},
		{"SubgroupGtMask", 4418, ""},
		{"SubgroupGtMaskKHR", 4418, ""},
		{"SubgroupLeMask", 4419, ""},
		{"SubgroupLeMaskKHR", 4419, ""},
		{"SubgroupLtMask", 4420, ""},
		{"SubgroupLtMaskKHR", 4420, ""},
		{"BaseVertex", 4424, ""},
		{"BaseInstance", 4425, ""},
		{"DrawIndex", 4426, ""},
		{"PrimitiveShadingRateKHR", 4432, ""},
		{"DeviceIndex", 4438, ""},
		{"ViewIndex", 4440, ""},
		{"ShadingRateKHR", 4444, ""},
		{"TileOffsetQCOM", 4492, ""},
		{"TileDimensionQCOM", 4493, ""},
		{"TileApronSizeQCOM", 4494, ""},
		{"BaryCoordNoPerspAMD", 4992, ""},
		{"BaryCoordNoPerspCentroidAMD", 4993, ""},
		{"BaryCoordNoPerspSampleAMD", 4994, ""},
		{"BaryCoordSmoothAMD", 4995, ""},
		{"BaryCoordSmoothCentroidAMD", 4996, ""},
		{"BaryCoordSmoothSampleAMD", 4997, ""},
		{"BaryCoordPullModelAMD", 4998, ""},
		{"FragStencilRefEXT", 5014, ""},
		{"RemainingRecursionLevelsAMDX", 5021, ""},
		{"ShaderIndexAMDX", 5073, ""},
		{"SamplerHeapEXT", 5122, ""},
		{"ResourceHeapEXT", 5123, ""},
		{"ViewportMaskNV", 5253, ""},
		{"SecondaryPositionNV", 5257, ""},
		{"SecondaryViewportMaskNV", 5258, ""},
		{"PositionPerViewNV", 5261, ""},
		{"ViewportMaskPerViewNV", 5262, ""},
		{"FullyCoveredEXT", 5264, ""},
		{"TaskCountNV", 5274, ""},
		{"PrimitiveCountNV", 5275, ""},
		{"PrimitiveIndicesNV", 5276, ""},
		{"ClipDistancePerViewNV", 5277, ""},
		{"CullDistancePerViewNV", 5278, ""},
		{"LayerPerViewNV", 5279, ""},
		{"MeshViewCountNV", 5280, ""},
		{"MeshViewIndicesNV", 5281, ""},
		{"BaryCoordKHR", 5286, ""},
		{"BaryCoordNV", 5286, ""},
		{"BaryCoordNoPerspKHR", 5287, ""},
		{"BaryCoordNoPerspNV", 5287, ""},
		{"FragSizeEXT", 5292, ""},
		{"FragmentSizeNV", 5292, ""},
		{"FragInvocationCountEXT", 5293, ""},
		{"InvocationsPerPixelNV", 5293, ""},
		{"PrimitivePointIndicesEXT", 5294, ""},
		{"PrimitiveLineIndicesEXT", 5295, ""},
		{"PrimitiveTriangleIndicesEXT", 5296, ""},
		{"CullPrimitiveEXT", 5299, ""},
		{"LaunchIdKHR", 5319, ""},
		{"LaunchIdNV", 5319, ""},
		{"LaunchSizeKHR", 5320, ""},
		{"LaunchSizeNV", 5320, ""},
		{"WorldRayOriginKHR", 5321, ""},
		{"WorldRayOriginNV", 5321, ""},
		{"WorldRayDirectionKHR", 5322, ""},
		{"WorldRayDirectionNV", 5322, ""},
		{"ObjectRayOriginKHR", 5323, ""},
		{"ObjectRayOriginNV", 5323, ""},
		{"ObjectRayDirectionKHR", 5324, ""},
		{"ObjectRayDirectionNV", 5324, ""},
		{"RayTminKHR", 5325, ""},
		{"RayTminNV", 5325, ""},
		{"RayTmaxKHR", 5326, ""},
		{"RayTmaxNV", 5326, ""},
		{"InstanceCustomIndexKHR", 5327, ""},
		{"InstanceCustomIndexNV", 5327, ""},
		{"ObjectToWorldKHR", 5330, ""},
		{"ObjectToWorldNV", 5330, ""},
		{"WorldToObjectKHR", 5331, ""},
		{"WorldToObjectNV", 5331, ""},
		{"HitTNV", 5332, ""},
		{"HitKindKHR", 5333, ""},
		{"HitKindNV", 5333, ""},
		{"CurrentRayTimeNV", 5334, ""},
		{"HitTriangleVertexPositionsKHR", 5335, ""},
		{"HitMicroTriangleVertexPositionsNV", 5337, ""},
		{"HitMicroTriangleVertexBarycentricsNV", 5344, ""},
		{"IncomingRayFlagsKHR", 5351, ""},
		{"IncomingRayFlagsNV", 5351, ""},
		{"RayGeometryIndexKHR", 5352, ""},
		{"HitIsSphereNV", 5359, ""},
		{"HitIsLSSNV", 5360, ""},
		{"HitSpherePositionNV", 5361, ""},
		{"WarpsPerSMNV", 5374, ""},
		{"SMCountNV", 5375, ""},
		{"WarpIDNV", 5376, ""},
		{"SMIDNV", 5377, ""},
		{"HitLSSPositionsNV", 5396, ""},
		{"HitKindFrontFacingMicroTriangleNV", 5405, ""},
		{"HitKindBackFacingMicroTriangleNV", 5406, ""},
		{"HitSphereRadiusNV", 5420, ""},
		{"HitLSSRadiiNV", 5421, ""},
		{"ClusterIDNV", 5436, ""},
		{"CullMaskKHR", 6021, ""},
	}},
	{"Scope", false, []Enumerant{
		{"CrossDevice", 0, ""},
		{"Device", 1, ""},
		{"Workgroup", 2, ""},
		{"Subgroup", 3, ""},
		{"Invocation", 4, ""},
		{"QueueFamily", 5, ""},
		{"QueueFamilyKHR", 5, ""},
		{"ShaderCallKHR", 6, ""},
	}},
	{"GroupOperation", false, []Enumerant{
		{"Reduce", 0, ""},
		{"InclusiveScan", 1, ""},
		{"ExclusiveScan", 2, ""},
		{"ClusteredReduce", 3, ""},
		{"PartitionedReduceEXT", 6, ""},
		{"PartitionedReduceNV", 6, ""},
		{"PartitionedInclusiveScanEXT", 7, ""},
		{"PartitionedInclusiveScanNV", 7, ""},
		{"PartitionedExclusiveScanEXT", 8, ""},
		{"PartitionedExclusiveScanNV", 8, ""},
	}},
	{"KernelEnqueueFlags", false, []Enumerant{
		{"NoWait", 0, ""},
		{"WaitKernel", 1, ""},
		{"WaitWorkGroup", 2, ""},
	}},
	{"Capability", false, []Enumerant{
		{"Matrix", 0, ""},
		{"Shader", 1, ""},
		{"Geometry", 2, ""},
		{"Tessellation", 3, ""},
		{"Addresses", 4, ""},
		{"Linkage", 5, ""},
		{"Kernel", 6, ""},
		{"Vector16", 7, ""},
		{"Float16Buffer", 8, ""},
		{"Float16", 9, ""},
		{"Float64", 10, ""},
		{"Int64", 11, ""},
		{"Int64Atomics", 12, ""},
		{"ImageBasic", 13, ""},
		{"ImageReadWrite", 14, ""},
		{"ImageMipmap", 15, ""},
		{"Pipes", 17, ""},
		{"Groups", 18, ""},
		{"DeviceEnqueue", 19, ""},
		{"LiteralSampler", 20, ""},
		{"AtomicStorage", 21, ""},
		{"Int16", 22, ""},
		{"TessellationPointSize", 23, ""},
		{"GeometryPointSize", 24, ""},
		{"ImageGatherExtended", 25, ""},
		{"StorageImageMultisample", 27, ""},
		{"UniformBufferArrayDynamicIndexing", 28, ""},
		{"SampledImageArrayDynamicIndexing", 29, ""},
		{"StorageBufferArrayDynamicIndexing", 30, ""},
		{"StorageImageArrayDynamicIndexing", 31, ""},
		{"ClipDistance", 32, ""},
		{"CullDistance", 33, ""},
		{"ImageCubeArray", 34, ""},
		{"SampleRateShading", 35, ""},
		{"ImageRect", 36, ""},
		{"SampledRect", 37, ""},
		{"GenericPointer", 38, ""},
		{"Int8", 39, ""},
		{"InputAttachment", 40, ""},
		{"SparseResidency", 41, ""},
		{"MinLod", 42, ""},
		{"Sampled1D", 43, ""},
		{"Image1D", 44, ""},
		{"SampledCubeArray", 45, ""},
		{"SampledBuffer", 46, ""},
		{"ImageBuffer", 47, ""},
		{"ImageMSArray", 48, ""},
		{"StorageImageExtendedFormats", 49, ""},
		{"ImageQuery", 50, ""},
		{"DerivativeControl", 51, ""},
		{"InterpolationFunction", 52, ""},
		{"TransformFeedback", 53, ""},
		{"GeometryStreams", 54, ""},
		{"StorageImageReadWithoutFormat", 55, ""},
		{"StorageImageWriteWithoutFormat", 56, ""},
		{"MultiViewport", 57, ""},
		{"SubgroupDispatch", 58, ""},
		{"NamedBarrier", 59, ""},
		{"PipeStorage", 60, ""},
		{"GroupNonUniform", 61, ""},
		{"GroupNonUniformVote", 62, ""},
		{"GroupNonUniformArithmetic", 63, ""},
		{"GroupNonUniformBallot", 64, ""},
		{"GroupNonUniformShuffle", 65, ""},
		{"GroupNonUniformShuffleRelative", 66, ""},
		{"GroupNonUniformClustered", 67, ""},
		{"GroupNonUniformQuad", 68, ""},
		{"ShaderLayer", 69, ""},
		{"ShaderViewportIndex", 70, ""},
		{"UniformDecoration", 71, ""},
		{"CoreBuiltinsARM", 4165, ""},
		{"TileImageColorReadAccessEXT", 4166, ""},
		{"TileImageDepthReadAccessEXT", 4167, ""},
		{"TileImageStencilReadAccessEXT", 4168, ""},
		{"TensorsARM", 4174, ""},
		{"StorageTensorArrayDynamicIndexingARM", 4175, ""},
		{"StorageTensorArrayNonUniformIndexingARM", 4176, ""},
		{"GraphARM", 4191, ""},
		{"CooperativeMatrixLayoutsARM", 4201, ""},
		{"Float8EXT", 4212, ""},
		{"Float8CooperativeMatrixEXT", 4213, ""},
		{"FragmentShadingRateKHR", 4422, ""},
		{"SubgroupBallotKHR", 4423, ""},
		{"DrawParameters", 4427, ""},
		{"WorkgroupMemoryExplicitLayoutKHR", 4428, ""},
		{"WorkgroupMemoryExplicitLayout8BitAccessKHR", 4429, ""},
		{"WorkgroupMemoryExplicitLayout16BitAccessKHR", 4430, ""},
		{"SubgroupVoteKHR", 4431, ""},
		{"StorageBuffer16BitAccess", 4433, ""},
		{"StorageUniformBufferBlock16", 4433, ""},
		{"UniformAndStorageBuffer16BitAccess", 4434, ""},
		{"StorageUniform16", 4434, ""},
		{"StoragePushConstant16", 4435, ""},
		{"StorageInputOutput16", 4436, ""},
		{"DeviceGroup", 4437, ""},
		{"MultiView", 4439, ""},
		{"VariablePointersStorageBuffer", 4441, ""},
		{"VariablePointers", 4442, ""},
		{"AtomicStorageOps", 4445, ""},
		{"SampleMaskPostDepthCoverage", 4447, ""},
		{"StorageBuffer8BitAccess", 4448, ""},
		{"UniformAndStorageBuffer8BitAccess", 4449, ""},
		{"StoragePushConstant8", 4450, ""},
		{"DenormPreserve", 4464, ""},
		{"DenormFlushToZero", 4465, ""},
		{"SignedZeroInfNanPreserve", 4466, ""},
		{"RoundingModeRTE", 4467, ""},
		{"RoundingModeRTZ", 4468, ""},
		{"RayQueryProvisionalKHR", 4471, ""},
		{"RayQueryKHR", 4472, ""},
		{"UntypedPointersKHR", 4473, ""},
		{"RayTraversalPrimitiveCullingKHR", 4478, ""},
		{"RayTracingKHR", 4479, ""},
		{"TextureSampleWeightedQCOM", 4484, ""},
		{"TextureBoxFilterQCOM", 4485, ""},
		{"TextureBlockMatchQCOM", 4486, ""},
		{"TileShadingQCOM", 4495, ""},
		{"CooperativeMatrixConversionQCOM", 4496, ""},
		{"TextureBlockMatch2QCOM", 4498, ""},
		{"Float16ImageAMD", 5008, ""},
		{"ImageGatherBiasLodAMD", 5009, ""},
		{"FragmentMaskAMD", 5010, ""},
		{"StencilExportEXT", 5013, ""},
		{"ImageReadWriteLodAMD", 5015, ""},
		{"Int64ImageEXT", 5016, ""},
		{"ShaderClockKHR", 5055, ""},
		{"ShaderEnqueueAMDX", 5067, ""},
		{"QuadControlKHR", 5087, ""},
		{"Int4TypeINTEL", 5112, ""},
		{"Int4CooperativeMatrixINTEL", 5114, ""},
		{"BFloat16TypeKHR", 5116, ""},
		{"BFloat16DotProductKHR", 5117, ""},
		{"BFloat16CooperativeMatrixKHR", 5118, ""},
		{"AbortKHR", 5120, ""},
		{"DescriptorHeapEXT", 5128, ""},
		{"ConstantDataKHR", 5146, ""},
		{"PoisonFreezeKHR", 5156, ""},
		{"SampleMaskOverrideCoverageNV", 5249, ""},
		{"GeometryShaderPassthroughNV", 5251, ""},
		{"ShaderViewportIndexLayerEXT", 5254, ""},
		{"ShaderViewportIndexLayerNV", 5254, ""},
		{"ShaderViewportMaskNV", 5255, ""},
		{"ShaderStereoViewNV", 5259, ""},
		{"PerViewAttributesNV", 5260, ""},
		{"FragmentFullyCoveredEXT", 5265, ""},
		{"MeshShadingNV", 5266, ""},
		{"ImageFootprintNV", 5282, ""},
		{"MeshShadingEXT", 5283, ""},
		{"FragmentBarycentricKHR", 5284, ""},
		{"FragmentBarycentricNV", 5284, ""},
		{"ComputeDerivativeGroupQuadsKHR", 5288, ""},
		{"ComputeDerivativeGroupQuadsNV", 5288, ""},
		{"FragmentDensityEXT", 5291, ""},
		{"ShadingRateNV", 5291, ""},
		{"GroupNonUniformPartitionedEXT", 5297, ""},
		{"GroupNonUniformPartitionedNV", 5297, ""},
		{"ShaderNonUniform", 5301, ""},
		{"ShaderNonUniformEXT", 5301, ""},
		{"RuntimeDescriptorArray", 5302, ""},
		{"RuntimeDescriptorArrayEXT", 5302, ""},
		{"InputAttachmentArrayDynamicIndexing", 5303, ""},
		{"InputAttachmentArrayDynamicIndexingEXT", 5303, ""},
		{"UniformTexelBufferArrayDynamicIndexing", 5304, ""},
		{"UniformTexelBufferArrayDynamicIndexingEXT", 5304, ""},
		{"StorageTexelBufferArrayDynamicIndexing", 5305, ""},
		{"StorageTexelBufferArrayDynamicIndexingEXT", 5305, ""},
		{"UniformBufferArrayNonUniformIndexing", 5306, ""},
		{"UniformBufferArrayNonUniformIndexingEXT", 5306, ""},
		{"SampledImageArrayNonUniformIndexing", 5307, ""},
		{"SampledImageArrayNonUniformIndexingEXT", 5307, ""},
		{"StorageBufferArrayNonUniformIndexing", 5308, ""},
		{"StorageBufferArrayNonUniformIndexingEXT", 5308, ""},
		{"StorageImageArrayNonUniformIndexing", 5309, ""},
		{"StorageImageArrayNonUniformIndexingEXT", 5309, ""},
		{"InputAttachmentArrayNonUniformIndexing", 5310, ""},
		{"InputAttachmentArrayNonUniformIndexingEXT", 5310, ""},
		{"UniformTexelBufferArrayNonUniformIndexing", 5311, ""},
		{"UniformTexelBufferArrayNonUniformIndexingEXT", 5311, ""},
		{"StorageTexelBufferArrayNonUniformIndexing", 5312, ""},
		{"StorageTexelBufferArrayNonUniformIndexingEXT", 5312, ""},
		{"RayTracingPositionFetchKHR", 5336, ""},
		{"RayTracingNV", 5340, ""},
		{"RayTracingMotionBlurNV", 5341, ""},
		{"VulkanMemoryModel", 5345, ""},
		{"VulkanMemoryModelKHR", 5345, ""},
		{"VulkanMemoryModelDeviceScope", 5346, ""},
		{"VulkanMemoryModelDeviceScopeKHR", 5346, ""},
		{"PhysicalStorageBufferAddresses", 5347, ""},
		{"PhysicalStorageBufferAddressesEXT", 5347, ""},
		{"ComputeDerivativeGroupLinearKHR", 5350, ""},
		{"ComputeDerivativeGroupLinearNV", 5350, ""},
		{"RayTracingProvisionalKHR", 5353, ""},
		{"CooperativeMatrixNV", 5357, ""},
		{"FragmentShaderSampleInterlockEXT", 5363, ""},
		{"FragmentShaderShadingRateInterlockEXT", 5372, ""},
		{"ShaderSMBuiltinsNV", 5373, ""},
		{"FragmentShaderPixelInterlockEXT", 5378, ""},
		{"DemoteToHelperInvocation", 5379, ""},
		{"DemoteToHelperInvocationEXT", 5379, ""},
		{"DisplacementMicromapNV", 5380, ""},
		{"RayTracingOpacityMicromapEXT", 5381, ""},
		{"ShaderInvocationReorderNV", 5383, ""},
		{"ShaderInvocationReorderEXT", 5388, ""},
		{"BindlessTextureNV", 5390, ""},
		{"RayQueryPositionFetchKHR", 5391, ""},
		{"CooperativeVectorNV", 5394, ""},
		{"AtomicFloat16VectorNV", 5404, ""},
		{"RayTracingDisplacementMicromapNV", 5409, ""},
		{"RawAccessChainsNV", 5414, ""},
		{"RayTracingSpheresGeometryNV", 5418, ""},
		{"RayTracingLinearSweptSpheresGeometryNV", 5419, ""},
		{"PushConstantBanksNV", 5423, ""},
		{"LongVectorEXT", 5425, ""},
		{"Shader64BitIndexingEXT", 5426, ""},
		{"CooperativeMatrixReductionsNV", 5430, ""},
		{"CooperativeMatrixConversionsNV", 5431, ""},
		{"CooperativeMatrixPerElementOperationsNV", 5432, ""},
		{"CooperativeMatrixTensorAddressingNV", 5433, ""},
		{"CooperativeMatrixBlockLoadsNV", 5434, ""},
		{"CooperativeVectorTrainingNV", 5435, ""},
		{"RayTracingClusterAccelerationStructureNV", 5437, ""},
		{"TensorAddressingNV", 5439, ""},
		{"SubgroupShuffleINTEL", 5568, ""},
		{"SubgroupBufferBlockIOINTEL", 5569, ""},
		{"SubgroupImageBlockIOINTEL", 5570, ""},
		{"SubgroupImageMediaBlockIOINTEL", 5579, ""},
		{"RoundToInfinityINTEL", 5582, ""},
		{"FloatingPointModeINTEL", 5583, ""},
		{"IntegerFunctions2INTEL", 5584, ""},
		{"FunctionPointersINTEL", 5603, ""},
		{"IndirectReferencesINTEL", 5604, ""},
		{"AsmINTEL", 5606, ""},
		{"AtomicFloat32MinMaxEXT", 5612, ""},
		{"AtomicFloat64MinMaxEXT", 5613, ""},
		{"AtomicFloat16MinMaxEXT", 5616, ""},
		{"VectorComputeINTEL", 5617, ""},
		{"VectorAnyINTEL", 5619, ""},
		{"ExpectAssumeKHR", 5629, ""},
		{"SubgroupAvcMotionEstimationINTEL", 5696, ""},
		{"SubgroupAvcMotionEstimationIntraINTEL", 5697, ""},
		{"SubgroupAvcMotionEstimationChromaINTEL", 5698, ""},
		{"VariableLengthArrayINTEL", 5817, ""},
		{"FunctionFloatControlINTEL", 5821, ""},
		{"FPGAMemoryAttributesALTERA", 5824, ""},
		{"FPGAMemoryAttributesINTEL", 5824, ""},
		{"FPFastMathModeINTEL", 5837, ""},
		{"ArbitraryPrecisionIntegersALTERA", 5844, ""},
		{"ArbitraryPrecisionIntegersINTEL", 5844, ""},
		{"ArbitraryPrecisionFloatingPointALTERA", 5845, ""},
		{"ArbitraryPrecisionFloatingPointINTEL", 5845, ""},
		{"UnstructuredLoopControlsINTEL", 5886, ""},
		{"FPGALoopControlsALTERA", 5888, ""},
		{"FPGALoopControlsINTEL", 5888, ""},
		{"KernelAttributesINTEL", 5892, ""},
		{"FPGAKernelAttributesINTEL", 5897, ""},
		{"FPGAMemoryAccessesALTERA", 5898, ""},
		{"FPGAMemoryAccessesINTEL", 5898, ""},
		{"FPGAClusterAttributesALTERA", 5904, ""},
		{"FPGAClusterAttributesINTEL", 5904, ""},
		{"LoopFuseALTERA", 5906, ""},
		{"LoopFuseINTEL", 5906, ""},
		{"FPGADSPControlALTERA", 5908, ""},
		{"FPGADSPControlINTEL", 5908, ""},
		{"MemoryAccessAliasingINTEL", 5910, ""},
		{"FPGAInvocationPipeliningAttributesALTERA", 5916, ""},
		{"FPGAInvocationPipeliningAttributesINTEL", 5916, ""},
		{"FPGABufferLocationALTERA", 5920, ""},
		{"FPGABufferLocationINTEL", 5920, ""},
		{"ArbitraryPrecisionFixedPointALTERA", 5922, ""},
		{"ArbitraryPrecisionFixedPointINTEL", 5922, ""},
		{"USMStorageClassesALTERA", 5935, ""},
		{"USMStorageClassesINTEL", 5935, ""},
		{"RuntimeAlignedAttributeALTERA", 5939, ""},
		{"RuntimeAlignedAttributeINTEL", 5939, ""},
		{"IOPipesALTERA", 5943, ""},
		{"IOPipesINTEL", 5943, ""},
		{"BlockingPipesALTERA", 5945, ""},
		{"BlockingPipesINTEL", 5945, ""},
		{"FPGARegALTERA", 5948, ""},
		{"FPGARegINTEL", 5948, ""},
		{"DotProductInputAll", 6016, ""},
		{"DotProductInputAllKHR", 6016, ""},
		{"DotProductInput4x8Bit", 6017, ""},
		{"DotProductInput4x8BitKHR", 6017, ""},
		{"DotProductInput4x8BitPacked", 6018, ""},
		{"DotProductInput4x8BitPackedKHR", 6018, ""},
		{"DotProduct", 6019, ""},
		{"DotProductKHR", 6019, ""},
		{"RayCullMaskKHR", 6020, ""},
		{"CooperativeMatrixKHR", 6022, ""},
		{"ReplicatedCompositesEXT", 6024, ""},
		{"BitInstructions", 6025, ""},
		{"GroupNonUniformRotateKHR", 6026, ""},
		{"FloatControls2", 6029, ""},
		{"FMAKHR", 6030, ""},
		{"AtomicFloat32AddEXT", 6033, ""},
		{"AtomicFloat64AddEXT", 6034, ""},
		{"LongCompositesINTEL", 6089, ""},
		{"OptNoneEXT", 6094, ""},
		{"OptNoneINTEL", 6094, ""},
		{"AtomicFloat16AddEXT", 6095, ""},
		{"DebugInfoModuleINTEL", 6114, ""},
		{"BFloat16ConversionINTEL", 6115, ""},
		{"SplitBarrierINTEL", 6141, ""},
		{"ArithmeticFenceEXT", 6144, ""},
		{"FPGAClusterAttributesV2ALTERA", 6150, ""},
		{"FPGAClusterAttributesV2INTEL", 6150, ""},
		{"FPGAKernelAttributesv2INTEL", 6161, ""},
		{"TaskSequenceALTERA", 6162, ""},
		{"TaskSequenceINTEL", 6162, ""},
		{"FPMaxErrorINTEL", 6169, ""},
		{"FPGALatencyControlALTERA", 6171, ""},
		{"FPGALatencyControlINTEL", 6171, ""},
		{"FPGAArgumentInterfacesALTERA", 6174, ""},
		{"FPGAArgumentInterfacesINTEL", 6174, ""},
		{"GlobalVariableHostAccessINTEL", 6187, ""},
		{"GlobalVariableFPGADecorationsALTERA", 6189, ""},
		{"GlobalVariableFPGADecorationsINTEL", 6189, ""},
		{"SubgroupBufferPrefetchINTEL", 6220, ""},
		{"Subgroup2DBlockIOINTEL", 6228, ""},
		{"Subgroup2DBlockTransformINTEL", 6229, ""},
		{"Subgroup2DBlockTransposeINTEL", 6230, ""},
		{"SubgroupMatrixMultiplyAccumulateINTEL", 6236, ""},
		{"TernaryBitwiseFunctionINTEL", 6241, ""},
		{"UntypedVariableLengthArrayINTEL", 6243, ""},
		{"SpecConditionalINTEL", 6245, ""},
		{"FunctionVariantsINTEL", 6246, ""},
		{"GroupUniformArithmeticKHR", 6400, ""},
		{"TensorFloat32RoundingINTEL", 6425, ""},
		{"MaskedGatherScatterINTEL", 6427, ""},
		{"CacheControlsINTEL", 6441, ""},
		{"RegisterLimitsINTEL", 6460, ""},
		{"BindlessImagesINTEL", 6528, ""},
		{"DotProductFloat16AccFloat32VALVE", 6912, ""},
		{"DotProductFloat16AccFloat16VALVE", 6913, ""},
		{"DotProductBFloat16AccVALVE", 6914, ""},
		{"DotProductFloat8AccFloat32VALVE", 6915, ""},
	}},
	{"RayQueryIntersection", false, []Enumerant{
		{"RayQueryCandidateIntersectionKHR", 0, ""},
		{"RayQueryCommittedIntersectionKHR", 1, ""},
	}},
	{"RayQueryCommittedIntersectionType", false, []Enumerant{
		{"RayQueryCommittedIntersectionNoneKHR", 0, ""},
		{"RayQueryCommittedIntersectionTriangleKHR", 1, ""},
		{"RayQueryCommittedIntersectionGeneratedKHR", 2, ""},
	}},
	{"RayQueryCandidateIntersectionType", false, []Enumerant{
		{"RayQueryCandidateIntersectionTriangleKHR", 0, ""},
		{"RayQueryCandidateIntersectionAABBKHR", 1, ""},
	}},
	{"PackedVectorFormat", false, []Enumerant{
		{"PackedVectorFormat4x8Bit", 0, ""},
		{"PackedVectorFormat4x8BitKHR", 0, ""},
	}},
	{"CooperativeMatrixOperands", true, []Enumerant{
		{"NoneKHR", 0x0000, ""},
		{"MatrixASignedComponentsKHR", 0x0001, ""},
		{"MatrixBSignedComponentsKHR", 0x0002, ""},
		{"MatrixCSignedComponentsKHR", 0x0004, ""},
		{"MatrixResultSignedComponentsKHR", 0x0008, ""},
		{"SaturatingAccumulationKHR", 0x0010, ""},
	}},
	{"CooperativeMatrixLayout", false, []Enumerant{
		{"RowMajorKHR", 0, ""},
		{"ColumnMajorKHR", 1, ""},
		{"RowBlockedInterleavedARM", 4202, ""},
		{"ColumnBlockedInterleavedARM", 4203, ""},
	}},
	{"CooperativeMatrixUse", false, []Enumerant{
		{"MatrixAKHR", 0, ""},
		{"MatrixBKHR", 1, ""},
		{"MatrixAccumulatorKHR", 2, ""},
	}},
	{"CooperativeMatrixReduce", true, []Enumerant{
		{"Row", 0x0001, ""},
		{"Column", 0x0002, ""},
		{"2x2", 0x0004, ""},
	}},
	{"TensorClampMode", false, []Enumerant{
		{"Undefined", 0, ""},
		{"Constant", 1, ""},
		{"ClampToEdge", 2, ""},
		{"Repeat", 3, ""},
		{"RepeatMirrored", 4, ""},
	}},
	{"TensorAddressingOperands", true, []Enumerant{
		{"None", 0x0000, ""},
		{"TensorView", 0x0001, "\x02"},
		{"DecodeFunc", 0x0002, "\x02"},
	}},
	{"InitializationModeQualifier", false, []Enumerant{
		{"InitOnDeviceReprogramALTERA", 0, ""},
		{"InitOnDeviceReprogramINTEL", 0, ""},
		{"InitOnDeviceResetALTERA", 1, ""},
		{"InitOnDeviceResetINTEL", 1, ""},
	}},
	{"LoadCacheControl", false, []Enumerant{
		{"UncachedINTEL", 0, ""},
		{"CachedINTEL", 1, ""},
		{"StreamingINTEL", 2, ""},
		{"InvalidateAfterReadINTEL", 3, ""},
		{"ConstCachedINTEL", 4, ""},
	}},
	{"StoreCacheControl", false, []Enumerant{
		{"UncachedINTEL", 0, ""},
		{"WriteThroughINTEL", 1, ""},
		{"WriteBackINTEL", 2, ""},
		{"StreamingINTEL", 3, ""},
	}},
	{"NamedMaximumNumberOfRegisters", false, []Enumerant{
		{"AutoINTEL", 0, ""},
	}},
	{"MatrixMultiplyAccumulateOperands", true, []Enumerant{
		{"None", 0x0, ""},
		{"MatrixASignedComponentsINTEL", 0x1, ""},
		{"MatrixBSignedComponentsINTEL", 0x2, ""},
		{"MatrixCBFloat16INTEL", 0x4, ""},
		{"MatrixResultBFloat16INTEL", 0x8, ""},
		{"MatrixAPackedInt8INTEL", 0x10, ""},
		{"MatrixBPackedInt8INTEL", 0x20, ""},
		{"MatrixAPackedInt4INTEL", 0x40, ""},
		{"MatrixBPackedInt4INTEL", 0x80, ""},
		{"MatrixATF32INTEL", 0x100, ""},
		{"MatrixBTF32INTEL", 0x200, ""},
		{"MatrixAPackedFloat16INTEL", 0x400, ""},
		{"MatrixBPackedFloat16INTEL", 0x800, ""},
		{"MatrixAPackedBFloat16INTEL", 0x1000, ""},
		{"MatrixBPackedBFloat16INTEL", 0x2000, ""},
	}},
	{"FPEncoding", false, []Enumerant{
		{"BFloat16KHR", 0, ""},
		{"Float8E4M3EXT", 4214, ""},
		{"Float8E5M2EXT", 4215, ""},
	}},
	{"CooperativeVectorMatrixLayout", false, []Enumerant{
		{"RowMajorNV", 0, ""},
		{"ColumnMajorNV", 1, ""},
		{"InferencingOptimalNV", 2, ""},
		{"TrainingOptimalNV", 3, ""},
	}},
	{"ComponentType", false, []Enumerant{
		{"Float16NV", 0, ""},
		{"Float32NV", 1, ""},
		{"Float64NV", 2, ""},
		{"SignedInt8NV", 3, ""},
		{"SignedInt16NV", 4, ""},
		{"SignedInt32NV", 5, ""},
		{"SignedInt64NV", 6, ""},
		{"UnsignedInt8NV", 7, ""},
		{"UnsignedInt16NV", 8, ""},
		{"UnsignedInt32NV", 9, ""},
		{"UnsignedInt64NV", 10, ""},
		{"SignedInt8PackedNV", 1000491000, ""},
		{"UnsignedInt8PackedNV", 1000491001, ""},
		{"FloatE4M3NV", 1000491002, ""},
		{"FloatE5M2NV", 1000491003, ""},
	}},
	{"TensorOperands", true, []Enumerant{
		{"NoneARM", 0x0000, ""},
		{"NontemporalARM", 0x0001, ""},
		{"OutOfBoundsValueARM", 0x0002, "\x02"},
		{"MakeElementAvailableARM", 0x0004, "\x02"},
		{"MakeElementVisibleARM", 0x0008, "\x02"},
		{"NonPrivateElementARM", 0x0010, ""},
	}},
}

// Instructions is sorted by opcode; an alias follows its instruction.
var Instructions = []Instruction{
	{0, "OpNop", "", 0, false},
	{1, "OpUndef", "\x00\x01", 2, false},
	{2, "OpSourceContinued", "\x04", 1, false},
	{3, "OpSource", "\x16\x03\x02\x04", 2, false},
	{4, "OpSourceExtension", "\x04", 1, false},
	{5, "OpName", "\x02\x04", 2, false},
	{6, "OpMemberName", "\x02\x03\x04", 3, false},
	{7, "OpString", "\x01\x04", 2, false},
	{8, "OpLine", "\x02\x03\x03", 3, false},
	{10, "OpExtension", "\x04", 1, false},
	{11, "OpExtInstImport", "\x01\x04", 2, false},
	{12, "OpExtInst", "\x00\x01\x02\x06\x02", 4, true},
	{14, "OpMemoryModel", "\x18\x19", 2, false},
	{15, "OpEntryPoint", "\x17\x02\x04\x02", 3, true},
	{16, "OpExecutionMode", "\x02\x1a", 2, false},
	{17, "OpCapability", "\x30", 1, false},
	{19, "OpTypeVoid", "\x01", 1, false},
	{20, "OpTypeBool", "\x01", 1, false},
	{21, "OpTypeInt", "\x01\x03\x03", 3, false},
	{22, "OpTypeFloat", "\x01\x03\x40", 2, false},
	{23, "OpTypeVector", "\x01\x02\x03", 3, false},
	{24, "OpTypeMatrix", "\x01\x02\x03", 3, false},
	{25, "OpTypeImage", "\x01\x02\x1c\x03\x03\x03\x03\x1f\x28", 8, false},
	{26, "OpTypeSampler", "\x01", 1, false},
	{27, "OpTypeSampledImage", "\x01\x02", 2, false},
	{28, "OpTypeArray", "\x01\x02\x02", 3, false},
	{29, "OpTypeRuntimeArray", "\x01\x02", 2, false},
	{30, "OpTypeStruct", "\x01\x02", 1, true},
	{31, "OpTypeOpaque", "\x01\x04", 2, false},
	{32, "OpTypePointer", "\x01\x1b\x02", 3, false},
	{33, "OpTypeFunction", "\x01\x02\x02", 2, true},
	{34, "OpTypeEvent", "\x01", 1, false},
	{35, "OpTypeDeviceEvent", "\x01", 1, false},
	{36, "OpTypeReserveId", "\x01", 1, false},
	{37, "OpTypeQueue", "\x01", 1, false},
	{38, "OpTypePipe", "\x01\x28", 2, false},
	{39, "OpTypeForwardPointer", "\x02\x1b", 2, false},
	{41, "OpConstantTrue", "\x00\x01", 2, false},
	{42, "OpConstantFalse", "\x00\x01", 2, false},
	{43, "OpConstant", "\x00\x01\x05", 3, false},
	{44, "OpConstantComposite", "\x00\x01\x02", 2, true},
	{45, "OpConstantSampler", "\x00\x01\x1d\x03\x1e", 5, false},
	{46, "OpConstantNull", "\x00\x01", 2, false},
	{48, "OpSpecConstantTrue", "\x00\x01", 2, false},
	{49, "OpSpecConstantFalse", "\x00\x01", 2, false},
	{50, "OpSpecConstant", "\x00\x01\x05", 3, false},
	{51, "OpSpecConstantComposite", "\x00\x01\x02", 2, true},
	{52, "OpSpecConstantOp", "\x00\x01\x07", 3, false},
	{54, "OpFunction", "\x00\x01\x0f\x02", 4, false},
	{55, "OpFunctionParameter", "\x00\x01", 2, false},
	{56, "OpFunctionEnd", "", 0, false},
	{57, "OpFunctionCall", "\x00\x01\x02\x02", 3, true},
	{59, "OpVariable", "\x00\x01\x1b\x02", 3, false},
	{60, "OpImageTexelPointer", "\x00\x01\x02\x02\x02", 5, false},
	{61, "OpLoad", "\x00\x01\x02\x11", 3, false},
	{62, "OpStore", "\x02\x02\x11", 2, false},
	{63, "OpCopyMemory", "\x02\x02\x11\x11", 2, false},
	{64, "OpCopyMemorySized", "\x02\x02\x02\x11\x11", 3, false},
	{65, "OpAccessChain", "\x00\x01\x02\x02", 3, true},
	{66, "OpInBoundsAccessChain", "\x00\x01\x02\x02", 3, true},
	{67, "OpPtrAccessChain", "\x00\x01\x02\x02\x02", 4, true},
	{68, "OpArrayLength", "\x00\x01\x02\x03", 4, false},
	{69, "OpGenericPtrMemSemantics", "\x00\x01\x02", 3, false},
	{70, "OpInBoundsPtrAccessChain", "\x00\x01\x02\x02\x02", 4, true},
	{71, "OpDecorate", "\x02\x2b", 2, false},
	{72, "OpMemberDecorate", "\x02\x03\x2b", 3, false},
	{73, "OpDecorationGroup", "\x01", 1, false},
	{74, "OpGroupDecorate", "\x02\x02", 1, true},
	{75, "OpGroupMemberDecorate", "\x02\x09", 1, true},
	{77, "OpVectorExtractDynamic", "\x00\x01\x02\x02", 4, false},
	{78, "OpVectorInsertDynamic", "\x00\x01\x02\x02\x02", 5, false},
	{79, "OpVectorShuffle", "\x00\x01\x02\x02\x03", 4, true},
	{80, "OpCompositeConstruct", "\x00\x01\x02", 2, true},
	{81, "OpCompositeExtract", "\x00\x01\x02\x03", 3, true},
	{82, "OpCompositeInsert", "\x00\x01\x02\x02\x03", 4, true},
	{83, "OpCopyObject", "\x00\x01\x02", 3, false},
	{84, "OpTranspose", "\x00\x01\x02", 3, false},
	{86, "OpSampledImage", "\x00\x01\x02\x02", 4, false},
	{87, "OpImageSampleImplicitLod", "\x00\x01\x02\x02\x0b", 4, false},
	{88, "OpImageSampleExplicitLod", "\x00\x01\x02\x02\x0b", 5, false},
	{89, "OpImageSampleDrefImplicitLod", "\x00\x01\x02\x02\x02\x0b", 5, false},
	{90, "OpImageSampleDrefExplicitLod", "\x00\x01\x02\x02\x02\x0b", 6, false},
	{91, "OpImageSampleProjImplicitLod", "\x00\x01\x02\x02\x0b", 4, false},
	{92, "OpImageSampleProjExplicitLod", "\x00\x01\x02\x02\x0b", 5, false},
	{93, "OpImageSampleProjDrefImplicitLod", "\x00\x01\x02\x02\x02\x0b", 5, false},
	{94, "OpImageSampleProjDrefExplicitLod", "\x00\x01\x02\x02\x02\x0b", 6, false},
	{95, "OpImageFetch", "\x00\x01\x02\x02\x0b", 4, false},
	{96, "OpImageGather", "\x00\x01\x02\x02\x02\x0b", 5, false},
	{97, "OpImageDrefGather", "\x00\x01\x02\x02\x02\x0b", 5, false},
	{98, "OpImageRead", "\x00\x01\x02\x02\x0b", 4, false},
	{99, "OpImageWrite", "\x02\x02\x02\x0b", 3, false},
	{100, "OpImage", "\x00\x01\x02", 3, false},
	{101, "OpImageQueryFormat", "\x00\x01\x02", 3, false},
	{102, "OpImageQueryOrder", "\x00\x01\x02", 3, false},
	{103, "OpImageQuerySizeLod", "\x00\x01\x02\x02", 4, false},
	{104, "OpImageQuerySize", "\x00\x01\x02", 3, false},
	{105, "OpImageQueryLod", "\x00\x01\x02\x02", 4, false},
	{106, "OpImageQueryLevels", "\x00\x01\x02", 3, false},
	{107, "OpImageQuerySamples", "\x00\x01\x02", 3, false},
	{109, "OpConvertFToU", "\x00\x01\x02", 3, false},
	{110, "OpConvertFToS", "\x00\x01\x02", 3, false},
	{111, "OpConvertSToF", "\x00\x01\x02", 3, false},
	{112, "OpConvertUToF", "\x00\x01\x02", 3, false},
	{113, "OpUConvert", "\x00\x01\x02", 3, false},
	{114, "OpSConvert", "\x00\x01\x02", 3, false},
	{115, "OpFConvert", "\x00\x01\x02", 3, false},
	{116, "OpQuantizeToF16", "\x00\x01\x02", 3, false},
	{117, "OpConvertPtrToU", "\x00\x01\x02", 3, false},
	{118, "OpSatConvertSToU", "\x00\x01\x02", 3, false},
	{119, "OpSatConvertUToS", "\x00\x01\x02", 3, false},
	{120, "OpConvertUToPtr", "\x00\x01\x02", 3, false},
	{121, "OpPtrCastToGeneric", "\x00\x01\x02", 3, false},
	{122, "OpGenericCastToPtr", "\x00\x01\x02", 3, false},
	{123, "OpGenericCastToPtrExplicit", "\x00\x01\x02\x1b", 4, false},
	{124, "OpBitcast", "\x00\x01\x02", 3, false},
	{126, "OpSNegate", "\x00\x01\x02", 3, false},
	{127, "OpFNegate", "\x00\x01\x02", 3, false},
	{128, "OpIAdd", "\x00\x01\x02\x02", 4, false},
	{129, "OpFAdd", "\x00\x01\x02\x02", 4, false},
	{130, "OpISub", "\x00\x01\x02\x02", 4, false},
	{131, "OpFSub", "\x00\x01\x02\x02", 4, false},
	{132, "OpIMul", "\x00\x01\x02\x02", 4, false},
	{133, "OpFMul", "\x00\x01\x02\x02", 4, false},
	{134, "OpUDiv", "\x00\x01\x02\x02", 4, false},
	{135, "OpSDiv", "\x00\x01\x02\x02", 4, false},
	{136, "OpFDiv", "\x00\x01\x02\x02", 4, false},
	{137, "OpUMod", "\x00\x01\x02\x02", 4, false},
	{138, "OpSRem", "\x00\x01\x02\x02", 4, false},
	{139, "OpSMod", "\x00\x01\x02\x02", 4, false},
	{140, "OpFRem", "\x00\x01\x02\x02", 4, false},
	{141, "OpFMod", "\x00\x01\x02\x02", 4, false},
	{142, "OpVectorTimesScalar", "\x00\x01\x02\x02", 4, false},
	{143, "OpMatrixTimesScalar", "\x00\x01\x02\x02", 4, false},
	{144, "OpVectorTimesMatrix", "\x00\x01\x02\x02", 4, false},
	{145, "OpMatrixTimesVector", "\x00\x01\x02\x02", 4, false},
	{146, "OpMatrixTimesMatrix", "\x00\x01\x02\x02", 4, false},
	{147, "OpOuterProduct", "\x00\x01\x02\x02", 4, false},
	{148, "OpDot", "\x00\x01\x02\x02", 4, false},
	{149, "OpIAddCarry", "\x00\x01\x02\x02", 4, false},
	{150, "OpISubBorrow", "\x00\x01\x02\x02", 4, false},
	{151, "OpUMulExtended", "\x00\x01\x02\x02", 4, false},
	{152, "OpSMulExtended", "\x00\x01\x02\x02", 4, false},
	{154, "OpAny", "\x00\x01\x02", 3, false},
	{155, "OpAll", "\x00\x01\x02", 3, false},
	{156, "OpIsNan", "\x00\x01\x02", 3, false},
	{157, "OpIsInf", "\x00\x01\x02", 3, false},
	{158, "OpIsFinite", "\x00\x01\x02", 3, false},
	{159, "OpIsNormal", "\x00\x01\x02", 3, false},
	{160, "OpSignBitSet", "\x00\x01\x02", 3, false},
	{161, "OpLessOrGreater", "\x00\x01\x02\x02", 4, false},
	{162, "OpOrdered", "\x00\x01\x02\x02", 4, false},
	{163, "OpUnordered", "\x00\x01\x02\x02", 4, false},
	{164, "OpLogicalEqual", "\x00\x01\x02\x02", 4, false},
	{165, "OpLogicalNotEqual", "\x00\x01\x02\x02", 4, false},
	{166, "OpLogicalOr", "\x00\x01\x02\x02", 4, false},
	{167, "OpLogicalAnd", "\x00\x01\x02\x02", 4, false},
	{168, "OpLogicalNot", "\x00\x01\x02", 3, false},
	{169, "OpSelect", "\x00\x01\x02\x02\x02", 5, false},
	{170, "OpIEqual", "\x00\x01\x02\x02", 4, false},
	{171, "OpINotEqual", "\x00\x01\x02\x02", 4, false},
	{172, "OpUGreaterThan", "\x00\x01\x02\x02", 4, false},
	{173, "OpSGreaterThan", "\x00\x01\x02\x02", 4, false},
	{174, "OpUGreaterThanEqual", "\x00\x01\x02\x02", 4, false},
	{175, "OpSGreaterThanEqual", "\x00\x01\x02\x02", 4, false},
	{176, "OpULessThan", "\x00\x01\x02\x02", 4, false},
	{177, "OpSLessThan", "\x00\x01\x02\x02", 4, false},
	{178, "OpULessThanEqual", "\x00\x01\x02\x02", 4, false},
	{179, "OpSLessThanEqual", "\x00\x01\x02\x02", 4, false},
	{180, "OpFOrdEqual", "\x00\x01\x02\x02", 4, false},
	{181, "OpFUnordEqual", "\x00\x01\x02\x02", 4, false},
	{182, "OpFOrdNotEqual", "\x00\x01\x02\x02", 4, false},
	{183, "OpFUnordNotEqual", "\x00\x01\x02\x02", 4, false},
	{184, "OpFOrdLessThan", "\x00\x01\x02\x02", 4, false},
	{185, "OpFUnordLessThan", "\x00\x01\x02\x02", 4, false},
	{186, "OpFOrdGreaterThan", "\x00\x01\x02\x02", 4, false},
	{187, "OpFUnordGreaterThan", "\x00\x01\x02\x02", 4, false},
	{188, "OpFOrdLessThanEqual", "\x00\x01\x02\x02", 4, false},
	{189, "OpFUnordLessThanEqual", "\x00\x01\x02\x02", 4, false},
	{190, "OpFOrdGreaterThanEqual", "\x00\x01\x02\x02", 4, false},
	{191, "OpFUnordGreaterThanEqual", "\x00\x01\x02\x02", 4, false},
	{194, "OpShiftRightLogical", "\x00\x01\x02\x02", 4, false},
	{195, "OpShiftRightArithmetic", "\x00\x01\x02\x02", 4, false},
	{196, "OpShiftLeftLogical", "\x00\x01\x02\x02", 4, false},
	{197, "OpBitwiseOr", "\x00\x01\x02\x02", 4, false},
	{198, "OpBitwiseXor", "\x00\x01\x02\x02", 4, false},
	{199, "OpBitwiseAnd", "\x00\x01\x02\x02", 4, false},
	{200, "OpNot", "\x00\x01\x02", 3, false},
	{201, "OpBitFieldInsert", "\x00\x01\x02\x02\x02\x02", 6, false},
	{202, "OpBitFieldSExtract", "\x00\x01\x02\x02\x02", 5, false},
	{203, "OpBitFieldUExtract", "\x00\x01\x02\x02\x02", 5, false},
	{204, "OpBitReverse", "\x00\x01\x02", 3, false},
	{205, "OpBitCount", "\x00\x01\x02", 3, false},
	{207, "OpDPdx", "\x00\x01\x02", 3, false},
	{208, "OpDPdy", "\x00\x01\x02", 3, false},
	{209, "OpFwidth", "\x00\x01\x02", 3, false},
	{210, "OpDPdxFine", "\x00\x01\x02", 3, false},
	{211, "OpDPdyFine", "\x00\x01\x02", 3, false},
	{212, "OpFwidthFine", "\x00\x01\x02", 3, false},
	{213, "OpDPdxCoarse", "\x00\x01\x02", 3, false},
	{214, "OpDPdyCoarse", "\x00\x01\x02", 3, false},
	{215, "OpFwidthCoarse", "\x00\x01\x02", 3, false},
	{218, "OpEmitVertex", "", 0, false},
	{219, "OpEndPrimitive", "", 0, false},
	{220, "OpEmitStreamVertex", "\x02", 1, false},
	{221, "OpEndStreamPrimitive", "\x02", 1, false},
	{224, "OpControlBarrier", "\x02\x02\x02", 3, false},
	{225, "OpMemoryBarrier", "\x02\x02", 2, false},
	{227, "OpAtomicLoad", "\x00\x01\x02\x02\x02", 5, false},
	{228, "OpAtomicStore", "\x02\x02\x02\x02", 4, false},
	{229, "OpAtomicExchange", "\x00\x01\x02\x02\x02\x02", 6, false},
	{230, "OpAtomicCompareExchange", "\x00\x01\x02\x02\x02\x02\x02\x02", 8, false},
	{231, "OpAtomicCompareExchangeWeak", "\x00\x01\x02\x02\x02\x02\x02\x02", 8, false},
	{232, "OpAtomicIIncrement", "\x00\x01\x02\x02\x02", 5, false},
	{233, "OpAtomicIDecrement", "\x00\x01\x02\x02\x02", 5, false},
	{234, "OpAtomicIAdd", "\x00\x01\x02\x02\x02\x02", 6, false},
	{235, "OpAtomicISub", "\x00\x01\x02\x02\x02\x02", 6, false},
	{236, "OpAtomicSMin", "\x00\x01\x02\x02\x02\x02", 6, false},
	{237, "OpAtomicUMin", "\x00\x01\x02\x02\x02\x02", 6, false},
	{238, "OpAtomicSMax", "\x00\x01\x02\x02\x02\x02", 6, false},
	{239, "OpAtomicUMax", "\x00\x01\x02\x02\x02\x02", 6, false},
	{240, "OpAtomicAnd", "\x00\x01\x02\x02\x02\x02", 6, false},
	{241, "OpAtomicOr", "\x00\x01\x02\x02\x02\x02", 6, false},
	{242, "OpAtomicXor", "\x00\x01\x02\x02\x02\x02", 6, false},
	{245, "OpPhi", "\x00\x01\x0a", 2, true},
	{246, "OpLoopMerge", "\x02\x02\x0e", 3, false},
	{247, "OpSelectionMerge", "\x02\x0d", 2, false},
	{248, "OpLabel", "\x01", 1, false},
	{249, "OpBranch", "\x02", 1, false},
	{250, "OpBranchConditional", "\x02\x02\x02\x03", 3, true},
	{251, "OpSwitch", "\x02\x02\x08", 2, true},
	{252, "OpKill", "", 0, false},
	{253, "OpReturn", "", 0, false},
	{254, "OpReturnValue", "\x02", 1, false},
	{255, "OpUnreachable", "", 0, false},
	{256, "OpLifetimeStart", "\x02\x03", 2, false},
	{257, "OpLifetimeStop", "\x02\x03", 2, false},
	{259, "OpGroupAsyncCopy", "\x00\x01\x02\x02\x02\x02\x02\x02", 8, false},
	{260, "OpGroupWaitEvents", "\x02\x02\x02", 3, false},
	{261, "OpGroupAll", "\x00\x01\x02\x02", 4, false},
	{262, "OpGroupAny", "\x00\x01\x02\x02", 4, false},
	{263, "OpGroupBroadcast", "\x00\x01\x02\x02\x02", 5, false},
	{264, "OpGroupIAdd", "\x00\x01\x02\x2e\x02", 5, false},
	{265, "OpGroupFAdd", "\x00\x01\x02\x2e\x02", 5, false},
	{266, "OpGroupFMin", "\x00\x01\x02\x2e\x02", 5, false},
	{267, "OpGroupUMin", "\x00\x01\x02\x2e\x02", 5, false},
	{268, "OpGroupSMin", "\x00\x01\x02\x2e\x02", 5, false},
	{269, "OpGroupFMax", "\x00\x01\x02\x2e\x02", 5, false},
	{270, "OpGroupUMax", "\x00\x01\x02\x2e\x02", 5, false},
	{271, "OpGroupSMax", "\x00\x01\x02\x2e\x02", 5, false},
	{274, "OpReadPipe", "\x00\x01\x02\x02\x02\x02", 6, false},
	{275, "OpWritePipe", "\x00\x01\x02\x02\x02\x02", 6, false},
	{276, "OpReservedReadPipe", "\x00\x01\x02\x02\x02\x02\x02\x02", 8, false},
	{277, "OpReservedWritePipe", "\x00\x01\x02\x02\x02\x02\x02\x02", 8, false},
	{278, "OpReserveReadPipePackets", "\x00\x01\x02\x02\x02\x02", 6, false},
	{279, "OpReserveWritePipePackets", "\x00\x01\x02\x02\x02\x02", 6, false},
	{280, "OpCommitReadPipe", "\x02\x02\x02\x02", 4, false},
	{281, "OpCommitWritePipe", "\x02\x02\x02\x02", 4, false},
	{282, "OpIsValidReserveId", "\x00\x01\x02", 3, false},
	{283, "OpGetNumPipePackets", "\x00\x01\x02\x02\x02", 5, false},
	{284, "OpGetMaxPipePackets", "\x00\x01\x02\x02\x02", 5, false},
	{285, "OpGroupReserveReadPipePackets", "\x00\x01\x02\x02\x02\x02\x02", 7, false},
	{286, "OpGroupReserveWritePipePackets", "\x00\x01\x02\x02\x02\x02\x02", 7, false},
	{287, "OpGroupCommitReadPipe", "\x02\x02\x02\x02\x02", 5, false},
	{288, "OpGroupCommitWritePipe", "\x02\x02\x02\x02\x02", 5, false},
	{291, "OpEnqueueMarker", "\x00\x01\x02\x02\x02\x02", 6, false},
	{292, "OpEnqueueKernel", "\x00\x01\x02\x02\x02\x02\x02\x02\x02\x02\x02\x02\x02", 12, true},
	{293, "OpGetKernelNDrangeSubGroupCount", "\x00\x01\x02\x02\x02\x02\x02", 7, false},
	{294, "OpGetKernelNDrangeMaxSubGroupSize", "\x00\x01\x02\x02\x02\x02\x02", 7, false},
	{295, "OpGetKernelWorkGroupSize", "\x00\x01\x02\x02\x02\x02", 6, false},
	{296, "OpGetKernelPreferredWorkGroupSizeMultiple", "\x00\x01\x02\x02\x02\x02", 6, false},
	{297, "OpRetainEvent", "\x02", 1, false},
	{298, "OpReleaseEvent", "\x02", 1, false},
	{299, "OpCreateUserEvent", "\x00\x01", 2, false},
	{300, "OpIsValidEvent", "\x00\x01\x02", 3, false},
	{301, "OpSetUserEventStatus", "\x02\x02", 2, false},
	{302, "OpCaptureEventProfilingInfo", "\x02\x02\x02", 3, false},
	{303, "OpGetDefaultQueue", "\x00\x01", 2, false},
	{304, "OpBuildNDRange", "\x00\x01\x02\x02\x02", 5, false},
	{305, "OpImageSparseSampleImplicitLod", "\x00\x01\x02\x02\x0b", 4, false},
	{306, "OpImageSparseSampleExplicitLod", "\x00\x01\x02\x02\x0b", 5, false},
	{307, "OpImageSparseSampleDrefImplicitLod", "\x00\x01\x02\x02\x02\x0b", 5, false},
	{308, "OpImageSparseSampleDrefExplicitLod", "\x00\x01\x02\x02\x02\x0b", 6, false},
	{309, "OpImageSparseSampleProjImplicitLod", "\x00\x01\x02\x02\x0b", 4, false},
	{310, "OpImageSparseSampleProjExplicitLod", "\x00\x01\x02\x02\x0b", 5, false},
	{311, "OpImageSparseSampleProjDrefImplicitLod", "\x00\x01\x02\x02\x02\x0b", 5, false},
	{312, "OpImageSparseSampleProjDrefExplicitLod", "\x00\x01\x02\x02\x02\x0b", 6, false},
	{313, "OpImageSparseFetch", "\x00\x01\x02\x02\x0b", 4, false},
	{314, "OpImageSparseGather", "\x00\x01\x02\x02\x02\x0b", 5, false},
	{315, "OpImageSparseDrefGather", "\x00\x01\x02\x02\x02\x0b", 5, false},
	{316, "OpImageSparseTexelsResident", "\x00\x01\x02", 3, false},
	{317, "OpNoLine", "", 0, false},
	{318, "OpAtomicFlagTestAndSet", "\x00\x01\x02\x02\x02", 5, false},
	{319, "OpAtomicFlagClear", "\x02\x02\x02", 3, false},
	{320, "OpImageSparseRead", "\x00\x01\x02\x02\x0b", 4, false},
	{321, "OpSizeOf", "\x00\x01\x02", 3, false},
	{322, "OpTypePipeStorage", "\x01", 1, false},
	{323, "OpConstantPipeStorage", "\x00\x01\x03\x03\x03", 5, false},
	{324, "OpCreatePipeFromPipeStorage", "\x00\x01\x02", 3, false},
	{325, "OpGetKernelLocalSizeForSubgroupCount", "\x00\x01\x02\x02\x02\x02\x02", 7, false},
	{326, "OpGetKernelMaxNumSubgroups", "\x00\x01\x02\x02\x02\x02", 6, false},
	{327, "OpTypeNamedBarrier", "\x01", 1, false},
	{328, "OpNamedBarrierInitialize", "\x00\x01\x02", 3, false},
	{329, "OpMemoryNamedBarrier", "\x02\x02\x02", 3, false},
	{330, "OpModuleProcessed", "\x04", 1, false},
	{331, "OpExecutionModeId", "\x02\x1a", 2, false},
	{332, "OpDecorateId", "\x02\x2b", 2, false},
	{333, "OpGroupNonUniformElect", "\x00\x01\x02", 3, false},
	{334, "OpGroupNonUniformAll", "\x00\x01\x02\x02", 4, false},
	{335, "OpGroupNonUniformAny", "\x00\x01\x02\x02", 4, false},
	{336, "OpGroupNonUniformAllEqual", "\x00\x01\x02\x02", 4, false},
	{337, "OpGroupNonUniformBroadcast", "\x00\x01\x02\x02\x02", 5, false},
	{338, "OpGroupNonUniformBroadcastFirst", "\x00\x01\x02\x02", 4, false},
	{339, "OpGroupNonUniformBallot", "\x00\x01\x02\x02", 4, false},
	{340, "OpGroupNonUniformInverseBallot", "\x00\x01\x02\x02", 4, false},
	{341, "OpGroupNonUniformBallotBitExtract", "\x00\x01\x02\x02\x02", 5, false},
	{342, "OpGroupNonUniformBallotBitCount", "\x00\x01\x02\x2e\x02", 5, false},
	{343, "OpGroupNonUniformBallotFindLSB", "\x00\x01\x02\x02", 4, false},
	{344, "OpGroupNonUniformBallotFindMSB", "\x00\x01\x02\x02", 4, false},
	{345, "OpGroupNonUniformShuffle", "\x00\x01\x02\x02\x02", 5, false},
	{346, "OpGroupNonUniformShuffleXor", "\x00\x01\x02\x02\x02", 5, false},
	{347, "OpGroupNonUniformShuffleUp", "\x00\x01\x02\x02\x02", 5, false},
	{348, "OpGroupNonUniformShuffleDown", "\x00\x01\x02\x02\x02", 5, false},
	{349, "OpGroupNonUniformIAdd", "\x00\x01\x02\x2e\x02\x02", 5, false},
	{350, "OpGroupNonUniformFAdd", "\x00\x01\x02\x2e\x02\x02", 5, false},
	{351, "OpGroupNonUniformIMul", "\x00\x01\x02\x2e\x02\x02", 5, false},
	{352, "OpGroupNonUniformFMul", "\x00\x01\x02\x2e\x02\x02", 5, false},
	{353, "OpGroupNonUniformSMin", "\x00\x01\x02\x2e\x02\x02", 5, false},
	{354, "OpGroupNonUniformUMin", "\x00\x01\x02\x2e\x02\x02", 5, false},
	{355, "OpGroupNonUniformFMin", "\x00\x01\x02\x2e\x02\x02", 5, false},
	{356, "OpGroupNonUniformSMax", "\x00\x01\x02\x2e\x02\x02", 5, false},
	{357, "OpGroupNonUniformUMax", "\x00\x01\x02\x2e\x02\x02", 5, false},
	{358, "OpGroupNonUniformFMax", "\x00\x01\x02\x2e\x02\x02", 5, false},
	{359, "OpGroupNonUniformBitwiseAnd", "\x00\x01\x02\x2e\x02\x02", 5, false},
	{360, "OpGroupNonUniformBitwiseOr", "\x00\x01\x02\x2e\x02\x02", 5, false},
	{361, "OpGroupNonUniformBitwiseXor", "\x00\x01\x02\x2e\x02\x02", 5, false},
	{362, "OpGroupNonUniformLogicalAnd", "\x00\x01\x02\x2e\x02\x02", 5, false},
	{363, "OpGroupNonUniformLogicalOr", "\x00\x01\x02\x2e\x02\x02", 5, false},
	{364, "OpGroupNonUniformLogicalXor", "\x00\x01\x02\x2e\x02\x02", 5, false},
	{365, "OpGroupNonUniformQuadBroadcast", "\x00\x01\x02\x02\x02", 5, false},
	{366, "OpGroupNonUniformQuadSwap", "\x00\x01\x02\x02\x02", 5, false},
	{400, "OpCopyLogical", "\x00\x01\x02", 3, false},
	{401, "OpPtrEqual", "\x00\x01\x02\x02", 4, false},
	{402, "OpPtrNotEqual", "\x00\x01\x02\x02", 4, false},
	{403, "OpPtrDiff", "\x00\x01\x02\x02", 4, false},
	{4160, "OpColorAttachmentReadEXT", "\x00\x01\x02\x02", 3, false},
	{4161, "OpDepthAttachmentReadEXT", "\x00\x01\x02", 2, false},
	{4162, "OpStencilAttachmentReadEXT", "\x00\x01\x02", 2, false},
	{4163, "OpTypeTensorARM", "\x01\x02\x02\x02", 2, false},
	{4164, "OpTensorReadARM", "\x00\x01\x02\x02\x43", 4, false},
	{4165, "OpTensorWriteARM", "\x02\x02\x02\x43", 3, false},
	{4166, "OpTensorQuerySizeARM", "\x00\x01\x02\x02", 4, false},
	{4181, "OpGraphConstantARM", "\x00\x01\x03", 3, false},
	{4182, "OpGraphEntryPointARM", "\x02\x04\x02", 2, true},
	{4183, "OpGraphARM", "\x00\x01", 2, false},
	{4184, "OpGraphInputARM", "\x00\x01\x02\x02", 3, true},
	{4185, "OpGraphSetOutputARM", "\x02\x02\x02", 2, true},
	{4186, "OpGraphEndARM", "", 0, false},
	{4190, "OpTypeGraphARM", "\x01\x03\x02", 2, true},
	{4416, "OpTerminateInvocation", "", 0, false},
	{4417, "OpTypeUntypedPointerKHR", "\x01\x1b", 2, false},
	{4418, "OpUntypedVariableKHR", "\x00\x01\x1b\x02\x02", 3, false},
	{4419, "OpUntypedAccessChainKHR", "\x00\x01\x02\x02\x02", 4, true},
	{4420, "OpUntypedInBoundsAccessChainKHR", "\x00\x01\x02\x02\x02", 4, true},
	{4421, "OpSubgroupBallotKHR", "\x00\x01\x02", 3, false},
	{4422, "OpSubgroupFirstInvocationKHR", "\x00\x01\x02", 3, false},
	{4423, "OpUntypedPtrAccessChainKHR", "\x00\x01\x02\x02\x02\x02", 5, true},
	{4424, "OpUntypedInBoundsPtrAccessChainKHR", "\x00\x01\x02\x02\x02\x02", 5, true},
	{4425, "OpUntypedArrayLengthKHR", "\x00\x01\x02\x02\x03", 5, false},
	{4426, "OpUntypedPrefetchKHR", "\x02\x02\x02\x02\x02", 2, false},
	{4427, "OpFmaKHR", "\x00\x01\x02\x02\x02", 5, false},
	{4428, "OpSubgroupAllKHR", "\x00\x01\x02", 3, false},
	{4429, "OpSubgroupAnyKHR", "\x00\x01\x02", 3, false},
	{4430, "OpSubgroupAllEqualKHR", "\x00\x01\x02", 3, false},
	{4431, "OpGroupNonUniformRotateKHR", "\x00\x01\x02\x02\x02\x02", 5, false},
	{4432, "OpSubgroupReadInvocationKHR", "\x00\x01\x02\x02", 4, false},
	{4433, "OpExtInstWithForwardRefsKHR", "\x00\x01\x02\x06\x02", 4, true},
	{4434, "OpUntypedGroupAsyncCopyKHR", "\x00\x01\x02\x02\x02\x02\x02\x02\x02\x11\x11", 9, false},
	{4445, "OpTraceRayKHR", "\x02\x02\x02\x02\x02\x02\x02\x02\x02\x02\x02", 11, false},
	{4446, "OpExecuteCallableKHR", "\x02\x02", 2, false},
	{4447, "OpConvertUToAccelerationStructureKHR", "\x00\x01\x02", 3, false},
	{4448, "OpIgnoreIntersectionKHR", "", 0, false},
	{4449, "OpTerminateRayKHR", "", 0, false},
	{4450, "OpSDot", "\x00\x01\x02\x02\x34", 4, false},
	{4450, "OpSDotKHR", "\x00\x01\x02\x02\x34", 4, false},
	{4451, "OpUDot", "\x00\x01\x02\x02\x34", 4, false},
	{4451, "OpUDotKHR", "\x00\x01\x02\x02\x34", 4, false},
	{4452, "OpSUDot", "\x00\x01\x02\x02\x34", 4, false},
	{4452, "OpSUDotKHR", "\x00\x01\x02\x02\x34", 4, false},
	{4453, "OpSDotAccSat", "\x00\x01\x02\x02\x02\x34", 5, false},
	{4453, "OpSDotAccSatKHR", "\x00\x01\x02\x02\x02\x34", 5, false},
	{4454, "OpUDotAccSat", "\x00\x01\x02\x02\x02\x34", 5, false},
	{4454, "OpUDotAccSatKHR", "\x00\x01\x02\x02\x02\x34", 5, false},
	{4455, "OpSUDotAccSat", "\x00\x01\x02\x02\x02\x34", 5, false},
	{4455, "OpSUDotAccSatKHR", "\x00\x01\x02\x02\x02\x34", 5, false},
	{4456, "OpTypeCooperativeMatrixKHR", "\x01\x02\x02\x02\x02\x02", 6, false},
	{4457, "OpCooperativeMatrixLoadKHR", "\x00\x01\x02\x02\x02\x11", 4, false},
	{4458, "OpCooperativeMatrixStoreKHR", "\x02\x02\x02\x02\x11", 3, false},
	{4459, "OpCooperativeMatrixMulAddKHR", "\x00\x01\x02\x02\x02\x35", 5, false},
	{4460, "OpCooperativeMatrixLengthKHR", "\x00\x01\x02", 3, false},
	{4461, "OpConstantCompositeReplicateEXT", "\x00\x01\x02", 3, false},
	{4462, "OpSpecConstantCompositeReplicateEXT", "\x00\x01\x02", 3, false},
	{4463, "OpCompositeConstructReplicateEXT", "\x00\x01\x02", 3, false},
	{4472, "OpTypeRayQueryKHR", "\x01", 1, false},
	{4473, "OpRayQueryInitializeKHR", "\x02\x02\x02\x02\x02\x02\x02\x02", 8, false},
	{4474, "OpRayQueryTerminateKHR", "\x02", 1, false},
	{4475, "OpRayQueryGenerateIntersectionKHR", "\x02\x02", 2, false},
	{4476, "OpRayQueryConfirmIntersectionKHR", "\x02", 1, false},
	{4477, "OpRayQueryProceedKHR", "\x00\x01\x02", 3, false},
	{4479, "OpRayQueryGetIntersectionTypeKHR", "\x00\x01\x02\x02", 4, false},
	{4480, "OpImageSampleWeightedQCOM", "\x00\x01\x02\x02\x02", 5, false},
	{4481, "OpImageBoxFilterQCOM", "\x00\x01\x02\x02\x02", 5, false},
	{4482, "OpImageBlockMatchSSDQCOM", "\x00\x01\x02\x02\x02\x02\x02", 7, false},
	{4483, "OpImageBlockMatchSADQCOM", "\x00\x01\x02\x02\x02\x02\x02", 7, false},
	{4497, "OpBitCastArrayQCOM", "\x00\x01\x02", 3, false},
	{4500, "OpImageBlockMatchWindowSSDQCOM", "\x00\x01\x02\x02\x02\x02\x02", 7, false},
	{4501, "OpImageBlockMatchWindowSADQCOM", "\x00\x01\x02\x02\x02\x02\x02", 7, false},
	{4502, "OpImageBlockMatchGatherSSDQCOM", "\x00\x01\x02\x02\x02\x02\x02", 7, false},
	{4503, "OpImageBlockMatchGatherSADQCOM", "\x00\x01\x02\x02\x02\x02\x02", 7, false},
	{4540, "OpCompositeConstructCoopMatQCOM", "\x00\x01\x02", 3, false},
	{4541, "OpCompositeExtractCoopMatQCOM", "\x00\x01\x02", 3, false},
	{4542, "OpExtractSubArrayQCOM", "\x00\x01\x02\x02", 4, false},
	{5000, "OpGroupIAddNonUniformAMD", "\x00\x01\x02\x2e\x02", 5, false},
	{5001, "OpGroupFAddNonUniformAMD", "\x00\x01\x02\x2e\x02", 5, false},
	{5002, "OpGroupFMinNonUniformAMD", "\x00\x01\x02\x2e\x02", 5, false},
	{5003, "OpGroupUMinNonUniformAMD", "\x00\x01\x02\x2e\x02", 5, false},
	{5004, "OpGroupSMinNonUniformAMD", "\x00\x01\x02\x2e\x02", 5, false},
	{5005, "OpGroupFMaxNonUniformAMD", "\x00\x01\x02\x2e\x02", 5, false},
	{5006, "OpGroupUMaxNonUniformAMD", "\x00\x01\x02\x2e\x02", 5, false},
	{5007, "OpGroupSMaxNonUniformAMD", "\x00\x01\x02\x2e\x02", 5, false},
	{5011, "OpFragmentMaskFetchAMD", "\x00\x01\x02\x02", 4, false},
	{5012, "OpFragmentFetchAMD", "\x00\x01\x02\x02\x02", 5, false},
	{5056, "OpReadClockKHR", "\x00\x01\x02", 3, false},
	{5074, "OpAllocateNodePayloadsAMDX", "\x00\x01\x02\x02\x02", 5, false},
	{5075, "OpEnqueueNodePayloadsAMDX", "\x02", 1, false},
	{5076, "OpTypeNodePayloadArrayAMDX", "\x01\x02", 2, false},
	{5078, "OpFinishWritingNodePayloadAMDX", "\x00\x01\x02", 3, false},
	{5090, "OpNodePayloadArrayLengthAMDX", "\x00\x01\x02", 3, false},
	{5101, "OpIsNodePayloadValidAMDX", "\x00\x01\x02\x02", 4, false},
	{5103, "OpConstantStringAMDX", "\x01\x04", 2, false},
	{5104, "OpSpecConstantStringAMDX", "\x01\x04", 2, false},
	{5110, "OpGroupNonUniformQuadAllKHR", "\x00\x01\x02", 3, false},
	{5111, "OpGroupNonUniformQuadAnyKHR", "\x00\x01\x02", 3, false},
	{5115, "OpTypeBufferEXT", "\x01\x1b", 2, false},
	{5119, "OpBufferPointerEXT", "\x00\x01\x02", 3, false},
	{5121, "OpAbortKHR", "\x02\x02", 2, false},
	{5126, "OpUntypedImageTexelPointerEXT", "\x00\x01\x02\x02\x02\x02", 6, false},
	{5127, "OpMemberDecorateIdEXT", "\x02\x03\x2b", 3, false},
	{5129, "OpConstantSizeOfEXT", "\x00\x01\x02", 3, false},
	{5147, "OpConstantDataKHR", "\x00\x01\x03", 2, true},
	{5148, "OpSpecConstantDataKHR", "\x00\x01\x03", 2, true},
	{5158, "OpPoisonKHR", "\x00\x01", 2, false},
	{5159, "OpFreezeKHR", "\x00\x01\x02", 3, false},
	{5249, "OpHitObjectRecordHitMotionNV", "\x02\x02\x02\x02\x02\x02\x02\x02\x02\x02\x02\x02\x02\x02", 14, false},
	{5250, "OpHitObjectRecordHitWithIndexMotionNV", "\x02\x02\x02\x02\x02\x02\x02\x02\x02\x02\x02\x02\x02", 13, false},
	{5251, "OpHitObjectRecordMissMotionNV", "\x02\x02\x02\x02\x02\x02\x02", 7, false},
	{5252, "OpHitObjectGetWorldToObjectNV", "\x00\x01\x02", 3, false},
	{5253, "OpHitObjectGetObjectToWorldNV", "\x00\x01\x02", 3, false},
	{5254, "OpHitObjectGetObjectRayDirectionNV", "\x00\x01\x02", 3, false},
	{5255, "OpHitObjectGetObjectRayOriginNV", "\x00\x01\x02", 3, false},
	{5256, "OpHitObjectTraceRayMotionNV", "\x02\x02\x02\x02\x02\x02\x02\x02\x02\x02\x02\x02\x02", 13, false},
	{5257, "OpHitObjectGetShaderRecordBufferHandleNV", "\x00\x01\x02", 3, false},
	{5258, "OpHitObjectGetShaderBindingTableRecordIndexNV", "\x00\x01\x02", 3, false},
	{5259, "OpHitObjectRecordEmptyNV", "\x02", 1, false},
	{5260, "OpHitObjectTraceRayNV", "\x02\x02\x02\x02\x02\x02\x02\x02\x02\x02\x02\x02", 12, false},
	{5261, "OpHitObjectRecordHitNV", "\x02\x02\x02\x02\x02\x02\x02\x02\x02\x02\x02\x02\x02", 13, false},
	{5262, "OpHitObjectRecordHitWithIndexNV", "\x02\x02\x02\x02\x02\x02\x02\x02\x02\x02\x02\x02", 12, false},
	{5263, "OpHitObjectRecordMissNV", "\x02\x02\x02\x02\x02\x02", 6, false},
	{5264, "OpHitObjectExecuteShaderNV", "\x02\x02", 2, false},
	{5265, "OpHitObjectGetCurrentTimeNV", "\x00\x01\x02", 3, false},
	{5266, "OpHitObjectGetAttributesNV", "\x02\x02", 2, false},
	{5267, "OpHitObjectGetHitKindNV", "\x00\x01\x02", 3, false},
	{5268, "OpHitObjectGetPrimitiveIndexNV", "\x00\x01\x02", 3, false},
	{5269, "OpHitObjectGetGeometryIndexNV", "\x00\x01\x02", 3, false},
	{5270, "OpHitObjectGetInstanceIdNV", "\x00\x01\x02", 3, false},
	{5271, "OpHitObjectGetInstanceCustomIndexNV", "\x00\x01\x02", 3, false},
	{5272, "OpHitObjectGetWorldRayDirectionNV", "\x00\x01\x02", 3, false},
	{5273, "OpHitObjectGetWorldRayOriginNV", "\x00\x01\x02", 3, false},
	{5274, "OpHitObjectGetRayTMaxNV", "\x00\x01\x02", 3, false},
	{5275, "OpHitObjectGetRayTMinNV", "\x00\x01\x02", 3, false},
	{5276, "OpHitObjectIsEmptyNV", "\x00\x01\x02", 3, false},
	{5277, "OpHitObjectIsHitNV", "\x00\x01\x02", 3, false},
	{5278, "OpHitObjectIsMissNV", "\x00\x01\x02", 3, false},
	{5279, "OpReorderThreadWithHitObjectNV", "\x02\x02\x02", 1, false},
	{5280, "OpReorderThreadWithHintNV", "\x02\x02", 2, false},
	{5281, "OpTypeHitObjectNV", "\x01", 1, false},
	{5283, "OpImageSampleFootprintNV", "\x00\x01\x02\x02\x02\x02\x0b", 6, false},
	{5288, "OpTypeVectorIdEXT", "\x01\x02\x02", 3, false},
	{5288, "OpTypeCooperativeVectorNV", "\x01\x02\x02", 3, false},
	{5289, "OpCooperativeVectorMatrixMulNV", "\x00\x01\x02\x02\x02\x02\x02\x02\x02\x02\x02\x02\x35", 11, false},
	{5290, "OpCooperativeVectorOuterProductAccumulateNV", "\x02\x02\x02\x02\x02\x02\x02", 6, false},
	{5291, "OpCooperativeVectorReduceSumAccumulateNV", "\x02\x02\x02", 3, false},
	{5292, "OpCooperativeVectorMatrixMulAddNV", "\x00\x01\x02\x02\x02\x02\x02\x02\x02\x02\x02\x02\x02\x02\x02\x35", 14, false},
	{5293, "OpCooperativeMatrixConvertNV", "\x00\x01\x02", 3, false},
	{5294, "OpEmitMeshTasksEXT", "\x02\x02\x02\x02", 3, false},
	{5295, "OpSetMeshOutputsEXT", "\x02\x02", 2, false},
	{5296, "OpGroupNonUniformPartitionEXT", "\x00\x01\x02", 3, false},
	{5296, "OpGroupNonUniformPartitionNV", "\x00\x01\x02", 3, false},
	{5299, "OpWritePackedPrimitiveIndices4x8NV", "\x02\x02", 2, false},
	{5300, "OpFetchMicroTriangleVertexPositionNV", "\x00\x01\x02\x02\x02\x02\x02", 7, false},
	{5301, "OpFetchMicroTriangleVertexBarycentricNV", "\x00\x01\x02\x02\x02\x02\x02", 7, false},
	{5302, "OpCooperativeVectorLoadNV", "\x00\x01\x02\x02\x11", 4, false},
	{5303, "OpCooperativeVectorStoreNV", "\x02\x02\x02\x11", 3, false},
	{5304, "OpHitObjectRecordFromQueryEXT", "\x02\x02\x02\x02", 4, false},
	{5305, "OpHitObjectRecordMissEXT", "\x02\x02\x02\x02\x02\x02\x02", 7, false},
	{5306, "OpHitObjectRecordMissMotionEXT", "\x02\x02\x02\x02\x02\x02\x02\x02", 8, false},
	{5307, "OpHitObjectGetIntersectionTriangleVertexPositionsEXT", "\x00\x01\x02", 3, false},
	{5308, "OpHitObjectGetRayFlagsEXT", "\x00\x01\x02", 3, false},
	{5309, "OpHitObjectSetShaderBindingTableRecordIndexEXT", "\x02\x02", 2, false},
	{5310, "OpHitObjectReorderExecuteShaderEXT", "\x02\x02\x02\x02", 2, false},
	{5311, "OpHitObjectTraceReorderExecuteEXT", "\x02\x02\x02\x02\x02\x02\x02\x02\x02\x02\x02\x02\x02\x02", 12, false},
	{5312, "OpHitObjectTraceMotionReorderExecuteEXT", "\x02\x02\x02\x02\x02\x02\x02\x02\x02\x02\x02\x02\x02\x02\x02", 13, false},
	{5313, "OpTypeHitObjectEXT", "\x01", 1, false},
	{5314, "OpReorderThreadWithHintEXT", "\x02\x02", 2, false},
	{5315, "OpReorderThreadWithHitObjectEXT", "\x02\x02\x02", 1, false},
	{5316, "OpHitObjectTraceRayEXT", "\x02\x02\x02\x02\x02\x02\x02\x02\x02\x02\x02\x02", 12, false},
	{5317, "OpHitObjectTraceRayMotionEXT", "\x02\x02\x02\x02\x02\x02\x02\x02\x02\x02\x02\x02\x02", 13, false},
	{5318, "OpHitObjectRecordEmptyEXT", "\x02", 1, false},
	{5319, "OpHitObjectExecuteShaderEXT", "\x02\x02", 2, false},
	{5320, "OpHitObjectGetCurrentTimeEXT", "\x00\x01\x02", 3, false},
	{5321, "OpHitObjectGetAttributesEXT", "\x02\x02", 2, false},
	{5322, "OpHitObjectGetHitKindEXT", "\x00\x01\x02", 3, false},
	{5323, "OpHitObjectGetPrimitiveIndexEXT", "\x00\x01\x02", 3, false},
	{5324, "OpHitObjectGetGeometryIndexEXT", "\x00\x01\x02", 3, false},
	{5325, "OpHitObjectGetInstanceIdEXT", "\x00\x01\x02", 3, false},
	{5326, "OpHitObjectGetInstanceCustomIndexEXT", "\x00\x01\x02", 3, false},
	{5327, "OpHitObjectGetObjectRayOriginEXT", "\x00\x01\x02", 3, false},
	{5328, "OpHitObjectGetObjectRayDirectionEXT", "\x00\x01\x02", 3, false},
	{5329, "OpHitObjectGetWorldRayDirectionEXT", "\x00\x01\x02", 3, false},
	{5330, "OpHitObjectGetWorldRayOriginEXT", "\x00\x01\x02", 3, false},
	{5331, "OpHitObjectGetObjectToWorldEXT", "\x00\x01\x02", 3, false},
	{5332, "OpHitObjectGetWorldToObjectEXT", "\x00\x01\x02", 3, false},
	{5333, "OpHitObjectGetRayTMaxEXT", "\x00\x01\x02", 3, false},
	{5334, "OpReportIntersectionKHR", "\x00\x01\x02\x02", 4, false},
	{5334, "OpReportIntersectionNV", "\x00\x01\x02\x02", 4, false},
	{5335, "OpIgnoreIntersectionNV", "", 0, false},
	{5336, "OpTerminateRayNV", "", 0, false},
	{5337, "OpTraceNV", "\x02\x02\x02\x02\x02\x02\x02\x02\x02\x02\x02", 11, false},
	{5338, "OpTraceMotionNV", "\x02\x02\x02\x02\x02\x02\x02\x02\x02\x02\x02\x02", 12, false},
	{5339, "OpTraceRayMotionNV", "\x02\x02\x02\x02\x02\x02\x02\x02\x02\x02\x02\x02", 12, false},
	{5340, "OpRayQueryGetIntersectionTriangleVertexPositionsKHR", "\x00\x01\x02\x02", 4, false},
	{5341, "OpTypeAccelerationStructureKHR", "\x01", 1, false},
	{5341, "OpTypeAccelerationStructureNV", "\x01", 1, false},
	{5344, "OpExecuteCallableNV", "\x02\x02", 2, false},
	{5345, "OpRayQueryGetIntersectionClusterIdNV", "\x00\x01\x02\x02", 4, false},
	{5345, "OpRayQueryGetClusterIdNV", "\x00\x01\x02\x02", 4, false},
	{5346, "OpHitObjectGetClusterIdNV", "\x00\x01\x02", 3, false},
	{5347, "OpHitObjectGetRayTMinEXT", "\x00\x01\x02", 3, false},
	{5348, "OpHitObjectGetShaderBindingTableRecordIndexEXT", "\x00\x01\x02", 3, false},
	{5349, "OpHitObjectGetShaderRecordBufferHandleEXT", "\x00\x01\x02", 3, false},
	{5350, "OpHitObjectIsEmptyEXT", "\x00\x01\x02", 3, false},
	{5351, "OpHitObjectIsHitEXT", "\x00\x01\x02", 3, false},
	{5352, "OpHitObjectIsMissEXT", "\x00\x01\x02", 3, false},
	{5358, "OpTypeCooperativeMatrixNV", "\x01\x02\x02\x02\x02", 5, false},
	{5359, "OpCooperativeMatrixLoadNV", "\x00\x01\x02\x02\x02\x11", 5, false},
	{5360, "OpCooperativeMatrixStoreNV", "\x02\x02\x02\x02\x11", 4, false},
	{5361, "OpCooperativeMatrixMulAddNV", "\x00\x01\x02\x02\x02", 5, false},
	{5362, "OpCooperativeMatrixLengthNV", "\x00\x01\x02", 3, false},
	{5364, "OpBeginInvocationInterlockEXT", "", 0, false},
	{5365, "OpEndInvocationInterlockEXT", "", 0, false},
	{5366, "OpCooperativeMatrixReduceNV", "\x00\x01\x02\x38\x02", 5, false},
	{5367, "OpCooperativeMatrixLoadTensorNV", "\x00\x01\x02\x02\x02\x11\x3a", 7, false},
	{5368, "OpCooperativeMatrixStoreTensorNV", "\x02\x02\x02\x11\x3a", 5, false},
	{5369, "OpCooperativeMatrixPerElementOpNV", "\x00\x01\x02\x02\x02", 4, true},
	{5370, "OpTypeTensorLayoutNV", "\x01\x02\x02", 3, false},
	{5371, "OpTypeTensorViewNV", "\x01\x02\x02\x02", 3, true},
	{5372, "OpCreateTensorLayoutNV", "\x00\x01", 2, false},
	{5373, "OpTensorLayoutSetDimensionNV", "\x00\x01\x02\x02", 3, true},
	{5374, "OpTensorLayoutSetStrideNV", "\x00\x01\x02\x02", 3, true},
	{5375, "OpTensorLayoutSliceNV", "\x00\x01\x02\x02", 3, true},
	{5376, "OpTensorLayoutSetClampValueNV", "\x00\x01\x02\x02", 4, false},
	{5377, "OpCreateTensorViewNV", "\x00\x01", 2, false},
	{5378, "OpTensorViewSetDimensionNV", "\x00\x01\x02\x02", 3, true},
	{5379, "OpTensorViewSetStrideNV", "\x00\x01\x02\x02", 3, true},
	{5380, "OpDemoteToHelperInvocation", "", 0, false},
	{5380, "OpDemoteToHelperInvocationEXT", "", 0, false},
	{5381, "OpIsHelperInvocationEXT", "\x00\x01", 2, false},
	{5382, "OpTensorViewSetClipNV", "\x00\x01\x02\x02\x02\x02\x02", 7, false},
	{5384, "OpTensorLayoutSetBlockSizeNV", "\x00\x01\x02\x02", 3, true},
	{5390, "OpCooperativeMatrixTransposeNV", "\x00\x01\x02", 3, false},
	{5391, "OpConvertUToImageNV", "\x00\x01\x02", 3, false},
	{5392, "OpConvertUToSamplerNV", "\x00\x01\x02", 3, false},
	{5393, "OpConvertImageToUNV", "\x00\x01\x02", 3, false},
	{5394, "OpConvertSamplerToUNV", "\x00\x01\x02", 3, false},
	{5395, "OpConvertUToSampledImageNV", "\x00\x01\x02", 3, false},
	{5396, "OpConvertSampledImageToUNV", "\x00\x01\x02", 3, false},
	{5397, "OpSamplerImageAddressingModeNV", "\x03", 1, false},
	{5398, "OpRawAccessChainNV", "\x00\x01\x02\x02\x02\x02\x15", 6, false},
	{5427, "OpRayQueryGetIntersectionSpherePositionNV", "\x00\x01\x02\x02", 4, false},
	{5428, "OpRayQueryGetIntersectionSphereRadiusNV", "\x00\x01\x02\x02", 4, false},
	{5429, "OpRayQueryGetIntersectionLSSPositionsNV", "\x00\x01\x02\x02", 4, false},
	{5430, "OpRayQueryGetIntersectionLSSRadiiNV", "\x00\x01\x02\x02", 4, false},
	{5431, "OpRayQueryGetIntersectionLSSHitValueNV", "\x00\x01\x02\x02", 4, false},
	{5432, "OpHitObjectGetSpherePositionNV", "\x00\x01\x02", 3, false},
	{5433, "OpHitObjectGetSphereRadiusNV", "\x00\x01\x02", 3, false},
	{5434, "OpHitObjectGetLSSPositionsNV", "\x00\x01\x02", 3, false},
	{5435, "OpHitObjectGetLSSRadiiNV", "\x00\x01\x02", 3, false},
	{5436, "OpHitObjectIsSphereHitNV", "\x00\x01\x02", 3, false},
	{5437, "OpHitObjectIsLSSHitNV", "\x00\x01\x02", 3, false},
	{5438, "OpRayQueryIsSphereHitNV", "\x00\x01\x02\x02", 4, false},
	{5439, "OpRayQueryIsLSSHitNV", "\x00\x01\x02\x02", 4, false},
	{5571, "OpSubgroupShuffleINTEL", "\x00\x01\x02\x02", 4, false},
	{5572, "OpSubgroupShuffleDownINTEL", "\x00\x01\x02\x02\x02", 5, false},
	{5573, "OpSubgroupShuffleUpINTEL", "\x00\x01\x02\x02\x02", 5, false},
	{5574, "OpSubgroupShuffleXorINTEL", "\x00\x01\x02\x02", 4, false},
	{5575, "OpSubgroupBlockReadINTEL", "\x00\x01\x02", 3, false},
	{5576, "OpSubgroupBlockWriteINTEL", "\x02\x02", 2, false},
	{5577, "OpSubgroupImageBlockReadINTEL", "\x00\x01\x02\x02", 4, false},
	{5578, "OpSubgroupImageBlockWriteINTEL", "\x02\x02\x02", 3, false},
	{5580, "OpSubgroupImageMediaBlockReadINTEL", "\x00\x01\x02\x02\x02\x02", 6, false},
	{5581, "OpSubgroupImageMediaBlockWriteINTEL", "\x02\x02\x02\x02\x02", 5, false},
	{5585, "OpUCountLeadingZerosINTEL", "\x00\x01\x02", 3, false},
	{5586, "OpUCountTrailingZerosINTEL", "\x00\x01\x02", 3, false},
	{5587, "OpAbsISubINTEL", "\x00\x01\x02\x02", 4, false},
	{5588, "OpAbsUSubINTEL", "\x00\x01\x02\x02", 4, false},
	{5589, "OpIAddSatINTEL", "\x00\x01\x02\x02", 4, false},
	{5590, "OpUAddSatINTEL", "\x00\x01\x02\x02", 4, false},
	{5591, "OpIAverageINTEL", "\x00\x01\x02\x02", 4, false},
	{5592, "OpUAverageINTEL", "\x00\x01\x02\x02", 4, false},
	{5593, "OpIAverageRoundedINTEL", "\x00\x01\x02\x02", 4, false},
	{5594, "OpUAverageRoundedINTEL", "\x00\x01\x02\x02", 4, false},
	{5595, "OpISubSatINTEL", "\x00\x01\x02\x02", 4, false},
	{5596, "OpUSubSatINTEL", "\x00\x01\x02\x02", 4, false},
	{5597, "OpIMul32x16INTEL", "\x00\x01\x02\x02", 4, false},
	{5598, "OpUMul32x16INTEL", "\x00\x01\x02\x02", 4, false},
	{5600, "OpConstantFunctionPointerINTEL", "\x00\x01\x02", 3, false},
	{5601, "OpFunctionPointerCallINTEL", "\x00\x01\x02", 2, true},
	{5609, "OpAsmTargetINTEL", "\x01\x04", 2, false},
	{5610, "OpAsmINTEL", "\x00\x01\x02\x02\x04\x04", 6, false},
	{5611, "OpAsmCallINTEL", "\x00\x01\x02\x02", 3, true},
	{5614, "OpAtomicFMinEXT", "\x00\x01\x02\x02\x02\x02", 6, false},
	{5615, "OpAtomicFMaxEXT", "\x00\x01\x02\x02\x02\x02", 6, false},
	{5630, "OpAssumeTrueKHR", "\x02", 1, false},
	{5631, "OpExpectKHR", "\x00\x01\x02\x02", 4, false},
	{5632, "OpDecorateString", "\x02\x2b", 2, false},
	{5632, "OpDecorateStringGOOGLE", "\x02\x2b", 2, false},
	{5633, "OpMemberDecorateString", "\x02\x03\x2b", 3, false},
	{5633, "OpMemberDecorateStringGOOGLE", "\x02\x03\x2b", 3, false},
	{5699, "OpVmeImageINTEL", "\x00\x01\x02\x02", 4, false},
	{5700, "OpTypeVmeImageINTEL", "\x01\x02", 2, false},
	{5701, "OpTypeAvcImePayloadINTEL", "\x01", 1, false},
	{5702, "OpTypeAvcRefPayloadINTEL", "\x01", 1, false},
	{5703, "OpTypeAvcSicPayloadINTEL", "\x01", 1, false},
	{5704, "OpTypeAvcMcePayloadINTEL", "\x01", 1, false},
	{5705, "OpTypeAvcMceResultINTEL", "\x01", 1, false},
	{5706, "OpTypeAvcImeResultINTEL", "\x01", 1, false},
	{5707, "OpTypeAvcImeResultSingleReferenceStreamoutINTEL", "\x01", 1, false},
	{5708, "OpTypeAvcImeResultDualReferenceStreamoutINTEL", "\x01", 1, false},
	{5709, "OpTypeAvcImeSingleReferenceStreaminINTEL", "\x01", 1, false},
	{5710, "OpTypeAvcImeDualReferenceStreaminINTEL", "\x01", 1, false},
	{5711, "OpTypeAvcRefResultINTEL", "\x01", 1, false},
	{5712, "OpTypeAvcSicResultINTEL", "\x01", 1, false},
	{5713, "OpSubgroupAvcMceGetDefaultInterBaseMultiReferencePenaltyINTEL", "\x00\x01\x02\x02", 4, false},
	{5714, "OpSubgroupAvcMceSetInterBaseMultiReferencePenaltyINTEL", "\x00\x01\x02\x02", 4, false},
	{5715, "OpSubgroupAvcMceGetDefaultInterShapePenaltyINTEL", "\x00\x01\x02\x02", 4, false},
	{5716, "OpSubgroupAvcMceSetInterShapePenaltyINTEL", "\x00\x01\x02\x02", 4, false},
	{5717, "OpSubgroupAvcMceGetDefaultInterDirectionPenaltyINTEL", "\x00\x01\x02\x02", 4, false},
	{5718, "OpSubgroupAvcMceSetInterDirectionPenaltyINTEL", "\x00\x01\x02\x02", 4, false},
	{5719, "OpSubgroupAvcMceGetDefaultIntraLumaShapePenaltyINTEL", "\x00\x01\x02\x02", 4, false},
	{5720, "OpSubgroupAvcMceGetDefaultInterMotionVectorCostTableINTEL", "\x00\x01\x02\x02", 4, false},
	{5721, "OpSubgroupAvcMceGetDefaultHighPenaltyCostTableINTEL", "\x00\x01", 2, false},
	{5722, "OpSubgroupAvcMceGetDefaultMediumPenaltyCostTableINTEL", "\x00\x01", 2, false},
	{5723, "OpSubgroupAvcMceGetDefaultLowPenaltyCostTableINTEL", "\x00\x01", 2, false},
	{5724, "OpSubgroupAvcMceSetMotionVectorCostFunctionINTEL", "\x00\x01\x02\x02\x02\x02", 6, false},
	{5725, "OpSubgroupAvcMceGetDefaultIntraLumaModePenaltyINTEL", "\x00\x01\x02\x02", 4, false},
	{5726, "OpSubgroupAvcMceGetDefaultNonDcLumaIntraPenaltyINTEL", "\x00\x01", 2, false},
	{5727, "OpSubgroupAvcMceGetDefaultIntraChromaModeBasePenaltyINTEL", "\x00\x01", 2, false},
	{5728, "OpSubgroupAvcMceSetAcOnlyHaarINTEL", "\x00\x01\x02", 3, false},
	{5729, "OpSubgroupAvcMceSetSourceInterlacedFieldPolarityINTEL", "\x00\x01\x02\x02", 4, false},
	{5730, "OpSubgroupAvcMceSetSingleReferenceInterlacedFieldPolarityINTEL", "\x00\x01\x02\x02", 4, false},
	{5731, "OpSubgroupAvcMceSetDualReferenceInterlacedFieldPolaritiesINTEL", "\x00\x01\x02\x02\x02", 5, false},
	{5732, "OpSubgroupAvcMceConvertToImePayloadINTEL", "\x00\x01\x02", 3, false},
	{5733, "OpSubgroupAvcMceConvertToImeResultINTEL", "\x00\x01\x02", 3, false},
	{5734, "OpSubgroupAvcMceConvertToRefPayloadINTEL", "\x00\x01\x02", 3, false},
	{5735, "OpSubgroupAvcMceConvertToRefResultINTEL", "\x00\x01\x02", 3, false},
	{5736, "OpSubgroupAvcMceConvertToSicPayloadINTEL", "\x00\x01\x02", 3, false},
	{5737, "OpSubgroupAvcMceConvertToSicResultINTEL", "\x00\x01\x02", 3, false},
	{5738, "OpSubgroupAvcMceGetMotionVectorsINTEL", "\x00\x01\x02", 3, false},
	{5739, "OpSubgroupAvcMceGetInterDistortionsINTEL", "\x00\x01\x02", 3, false},
	{5740, "OpSubgroupAvcMceGetBestInterDistortionsINTEL", "\x00\x01\x02", 3, false},
	{5741, "OpSubgroupAvcMceGetInterMajorShapeINTEL", "\x00\x01\x02", 3, false},
	{5742, "OpSubgroupAvcMceGetInterMinorShapeINTEL", "\x00\x01\x02", 3, false},
	{5743, "OpSubgroupAvcMceGetInterDirectionsINTEL", "\x00\x01\x02", 3, false},
	{5744, "OpSubgroupAvcMceGetInterMotionVectorCountINTEL", "\x00\x01\x02", 3, false},
	{5745, "OpSubgroupAvcMceGetInterReferenceIdsINTEL", "\x00\x01\x02", 3, false},
	{5746, "OpSubgroupAvcMceGetInterReferenceInterlacedFieldPolaritiesINTEL", "\x00\x01\x02\x02\x02", 5, false},
	{5747, "OpSubgroupAvcImeInitializeINTEL", "\x00\x01\x02\x02\x02", 5, false},
	{5748, "OpSubgroupAvcImeSetSingleReferenceINTEL", "\x00\x01\x02\x02\x02", 5, false},
	{5749, "OpSubgroupAvcImeSetDualReferenceINTEL", "\x00\x01\x02\x02\x02\x02", 6, false},
	{5750, "OpSubgroupAvcImeRefWindowSizeINTEL", "\x00\x01\x02\x02", 4, false},
	{5751, "OpSubgroupAvcImeAdjustRefOffsetINTEL", "\x00\x01\x02\x02\x02\x02", 6, false},
	{5752, "OpSubgroupAvcImeConvertToMcePayloadINTEL", "\x00\x01\x02", 3, false},
	{5753, "OpSubgroupAvcImeSetMaxMotionVectorCountINTEL", "\x00\x01\x02\x02", 4, false},
	{5754, "OpSubgroupAvcImeSetUnidirectionalMixDisableINTEL", "\x00\x01\x02", 3, false},
	{5755, "OpSubgroupAvcImeSetEarlySearchTerminationThresholdINTEL", "\x00\x01\x02\x02", 4, false},
	{5756, "OpSubgroupAvcImeSetWeightedSadINTEL", "\x00\x01\x02\x02", 4, false},
	{5757, "OpSubgroupAvcImeEvaluateWithSingleReferenceINTEL", "\x00\x01\x02\x02\x02", 5, false},
	{5758, "OpSubgroupAvcImeEvaluateWithDualReferenceINTEL", "\x00\x01\x02\x02\x02\x02", 6, false},
	{5759, "OpSubgroupAvcImeEvaluateWithSingleReferenceStreaminINTEL", "\x00\x01\x02\x02\x02\x02", 6, false},
	{5760, "OpSubgroupAvcImeEvaluateWithDualReferenceStreaminINTEL", "\x00\x01\x02\x02\x02\x02\x02", 7, false},
	{5761, "OpSubgroupAvcImeEvaluateWithSingleReferenceStreamoutINTEL", "\x00\x01\x02\x02\x02", 5, false},
	{5762, "OpSubgroupAvcImeEvaluateWithDualReferenceStreamoutINTEL", "\x00\x01\x02\x02\x02\x02", 6, false},
	{5763, "OpSubgroupAvcImeEvaluateWithSingleReferenceStreaminoutINTEL", "\x00\x01\x02\x02\x02\x02", 6, false},
	{5764, "OpSubgroupAvcImeEvaluateWithDualReferenceStreaminoutINTEL", "\x00\x01\x02\x02\x02\x02\x02", 7, false},
	{5765, "OpSubgroupAvcImeConvertToMceResultINTEL", "\x00\x01\x02", 3, false},
	{5766, "OpSubgroupAvcImeGetSingleReferenceStreaminINTEL", "\x00\x01\x02", 3, false},
	{5767, "OpSubgroupAvcImeGetDualReferenceStreaminINTEL", "\x00\x01\x02", 3, false},
	{5768, "OpSubgroupAvcImeStripSingleReferenceStreamoutINTEL", "\x00\x01\x02", 3, false},
	{5769, "OpSubgroupAvcImeStripDualReferenceStreamoutINTEL", "\x00\x01\x02", 3, false},
	{5770, "OpSubgroupAvcImeGetStreamoutSingleReferenceMajorShapeMotionVectorsINTEL", "\x00\x01\x02\x02", 4, false},
	{5771, "OpSubgroupAvcImeGetStreamoutSingleReferenceMajorShapeDistortionsINTEL", "\x00\x01\x02\x02", 4, false},
	{5772, "OpSubgroupAvcImeGetStreamoutSingleReferenceMajorShapeReferenceIdsINTEL", "\x00\x01\x02\x02", 4, false},
	{5773, "OpSubgroupAvcImeGetStreamoutDualReferenceMajorShapeMotionVectorsINTEL", "\x00\x01\x02\x02\x02", 5, false},
	{5774, "OpSubgroupAvcImeGetStreamoutDualReferenceMajorShapeDistortionsINTEL", "\x00\x01\x02\x02\x02", 5, false},
	{5775, "OpSubgroupAvcImeGetStreamoutDualReferenceMajorShapeReferenceIdsINTEL", "\x00\x01\x02\x02\x02", 5, false},
	{5776, "OpSubgroupAvcImeGetBorderReachedINTEL", "\x00\x01\x02\x02", 4, false},
	{5777, "OpSubgroupAvcImeGetTruncatedSearchIndicationINTEL", "\x00\x01\x02", 3, false},
	{5778, "OpSubgroupAvcImeGetUnidirectionalEarlySearchTerminationINTEL", "\x00\x01\x02", 3, false},
	{5779, "OpSubgroupAvcImeGetWeightingPatternMinimumMotionVectorINTEL", "\x00\x01\x02", 3, false},
	{5780, "OpSubgroupAvcImeGetWeightingPatternMinimumDistortionINTEL", "\x00\x01\x02", 3, false},
	{5781, "OpSubgroupAvcFmeInitializeINTEL", "\x00\x01\x02\x02\x02\x02\x02\x02\x02", 9, false},
	{5782, "OpSubgroupAvcBmeInitializeINTEL", "\x00\x01\x02\x02\x02\x02\x02\x02\x02\x02", 10, false},
	{5783, "OpSubgroupAvcRefConvertToMcePayloadINTEL", "\x00\x01\x02", 3, false},
	{5784, "OpSubgroupAvcRefSetBidirectionalMixDisableINTEL", "\x00\x01\x02", 3, false},
	{5785, "OpSubgroupAvcRefSetBilinearFilterEnableINTEL", "\x00\x01\x02", 3, false},
	{5786, "OpSubgroupAvcRefEvaluateWithSingleReferenceINTEL", "\x00\x01\x02\x02\x02", 5, false},
	{5787, "OpSubgroupAvcRefEvaluateWithDualReferenceINTEL", "\x00\x01\x02\x02\x02\x02", 6, false},
	{5788, "OpSubgroupAvcRefEvaluateWithMultiReferenceINTEL", "\x00\x01\x02\x02\x02", 5, false},
	{5789, "OpSubgroupAvcRefEvaluateWithMultiReferenceInterlacedINTEL", "\x00\x01\x02\x02\x02\x02", 6, false},
	{5790, "OpSubgroupAvcRefConvertToMceResultINTEL", "\x00\x01\x02", 3, false},
	{5791, "OpSubgroupAvcSicInitializeINTEL", "\x00\x01\x02", 3, false},
	{5792, "OpSubgroupAvcSicConfigureSkcINTEL", "\x00\x01\x02\x02\x02\x02\x02\x02", 8, false},
	{5793, "OpSubgroupAvcSicConfigureIpeLumaINTEL", "\x00\x01\x02\x02\x02\x02\x02\x02\x02\x02", 10, false},
	{5794, "OpSubgroupAvcSicConfigureIpeLumaChromaINTEL", "\x00\x01\x02\x02\x02\x02\x02\x02\x02\x02\x02\x02\x02", 13, false},
	{5795, "OpSubgroupAvcSicGetMotionVectorMaskINTEL", "\x00\x01\x02\x02", 4, false},
	{5796, "OpSubgroupAvcSicConvertToMcePayloadINTEL", "\x00\x01\x02", 3, false},
	{5797, "OpSubgroupAvcSicSetIntraLumaShapePenaltyINTEL", "\x00\x01\x02\x02", 4, false},
	{5798, "OpSubgroupAvcSicSetIntraLumaModeCostFunctionINTEL", "\x00\x01\x02\x02\x02\x02", 6, false},
	{5799, "OpSubgroupAvcSicSetIntraChromaModeCostFunctionINTEL", "\x00\x01\x02\x02", 4, false},
	{5800, "OpSubgroupAvcSicSetBilinearFilterEnableINTEL", "\x00\x01\x02", 3, false},
	{5801, "OpSubgroupAvcSicSetSkcForwardTransformEnableINTEL", "\x00\x01\x02\x02", 4, false},
	{5802, "OpSubgroupAvcSicSetBlockBasedRawSkipSadINTEL", "\x00\x01\x02\x02", 4, false},
	{5803, "OpSubgroupAvcSicEvaluateIpeINTEL", "\x00\x01\x02\x02", 4, false},
	{5804, "OpSubgroupAvcSicEvaluateWithSingleReferenceINTEL", "\x00\x01\x02\x02\x02", 5, false},
	{5805, "OpSubgroupAvcSicEvaluateWithDualReferenceINTEL", "\x00\x01\x02\x02\x02\x02", 6, false},
	{5806, "OpSubgroupAvcSicEvaluateWithMultiReferenceINTEL", "\x00\x01\x02\x02\x02", 5, false},
	{5807, "OpSubgroupAvcSicEvaluateWithMultiReferenceInterlacedINTEL", "\x00\x01\x02\x02\x02\x02", 6, false},
	{5808, "OpSubgroupAvcSicConvertToMceResultINTEL", "\x00\x01\x02", 3, false},
	{5809, "OpSubgroupAvcSicGetIpeLumaShapeINTEL", "\x00\x01\x02", 3, false},
	{5810, "OpSubgroupAvcSicGetBestIpeLumaDistortionINTEL", "\x00\x01\x02", 3, false},
	{5811, "OpSubgroupAvcSicGetBestIpeChromaDistortionINTEL", "\x00\x01\x02", 3, false},
	{5812, "OpSubgroupAvcSicGetPackedIpeLumaModesINTEL", "\x00\x01\x02", 3, false},
	{5813, "OpSubgroupAvcSicGetIpeChromaModeINTEL", "\x00\x01\x02", 3, false},
	{5814, "OpSubgroupAvcSicGetPackedSkcLumaCountThresholdINTEL", "\x00\x01\x02", 3, false},
	{5815, "OpSubgroupAvcSicGetPackedSkcLumaSumThresholdINTEL", "\x00\x01\x02", 3, false},
	{5816, "OpSubgroupAvcSicGetInterRawSadsINTEL", "\x00\x01\x02", 3, false},
	{5818, "OpVariableLengthArrayINTEL", "\x00\x01\x02", 3, false},
	{5819, "OpSaveMemoryINTEL", "\x00\x01", 2, false},
	{5820, "OpRestoreMemoryINTEL", "\x02", 1, false},
	{5840, "OpArbitraryFloatSinCosPiALTERA", "\x00\x01\x02\x03\x03\x03\x03\x03", 8, false},
	{5840, "OpArbitraryFloatSinCosPiINTEL", "\x00\x01\x02\x03\x03\x03\x03\x03", 8, false},
	{5841, "OpArbitraryFloatCastALTERA", "\x00\x01\x02\x03\x03\x03\x03\x03", 8, false},
	{5841, "OpArbitraryFloatCastINTEL", "\x00\x01\x02\x03\x03\x03\x03\x03", 8, false},
	{5842, "OpArbitraryFloatCastFromIntALTERA", "\x00\x01\x02\x03\x03\x03\x03\x03", 8, false},
	{5842, "OpArbitraryFloatCastFromIntINTEL", "\x00\x01\x02\x03\x03\x03\x03\x03", 8, false},
	{5843, "OpArbitraryFloatCastToIntALTERA", "\x00\x01\x02\x03\x03\x03\x03\x03", 8, false},
	{5843, "OpArbitraryFloatCastToIntINTEL", "\x00\x01\x02\x03\x03\x03\x03\x03", 8, false},
	{5846, "OpArbitraryFloatAddALTERA", "\x00\x01\x02\x03\x02\x03\x03\x03\x03\x03", 10, false},
	{5846, "OpArbitraryFloatAddINTEL", "\x00\x01\x02\x03\x02\x03\x03\x03\x03\x03", 10, false},
	{5847, "OpArbitraryFloatSubALTERA", "\x00\x01\x02\x03\x02\x03\x03\x03\x03\x03", 10, false},
	{5847, "OpArbitraryFloatSubINTEL", "\x00\x01\x02\x03\x02\x03\x03\x03\x03\x03", 10, false},
	{5848, "OpArbitraryFloatMulALTERA", "\x00\x01\x02\x03\x02\x03\x03\x03\x03\x03", 10, false},
	{5848, "OpArbitraryFloatMulINTEL", "\x00\x01\x02\x03\x02\x03\x03\x03\x03\x03", 10, false},
	{5849, "OpArbitraryFloatDivALTERA", "\x00\x01\x02\x03\x02\x03\x03\x03\x03\x03", 10, false},
	{5849, "OpArbitraryFloatDivINTEL", "\x00\x01\x02\x03\x02\x03\x03\x03\x03\x03", 10, false},
	{5850, "OpArbitraryFloatGTALTERA", "\x00\x01\x02\x03\x02\x03", 6, false},
	{5850, "OpArbitraryFloatGTINTEL", "\x00\x01\x02\x03\x02\x03", 6, false},
	{5851, "OpArbitraryFloatGEALTERA", "\x00\x01\x02\x03\x02\x03", 6, false},
	{5851, "OpArbitraryFloatGEINTEL", "\x00\x01\x02\x03\x02\x03", 6, false},
	{5852, "OpArbitraryFloatLTALTERA", "\x00\x01\x02\x03\x02\x03", 6, false},
	{5852, "OpArbitraryFloatLTINTEL", "\x00\x01\x02\x03\x02\x03", 6, false},
	{5853, "OpArbitraryFloatLEALTERA", "\x00\x01\x02\x03\x02\x03", 6, false},
	{5853, "OpArbitraryFloatLEINTEL", "\x00\x01\x02\x03\x02\x03", 6, false},
	{5854, "OpArbitraryFloatEQALTERA", "\x00\x01\x02\x03\x02\x03", 6, false},
	{5854, "OpArbitraryFloatEQINTEL", "\x00\x01\x02\x03\x02\x03", 6, false},
	{5855, "OpArbitraryFloatRecipALTERA", "\x00\x01\x02\x03\x03\x03\x03\x03", 8, false},
	{5855, "OpArbitraryFloatRecipINTEL", "\x00\x01\x02\x03\x03\x03\x03\x03", 8, false},
	{5856, "OpArbitraryFloatRSqrtALTERA", "\x00\x01\x02\x03\x03\x03\x03\x03", 8, false},
	{5856, "OpArbitraryFloatRSqrtINTEL", "\x00\x01\x02\x03\x03\x03\x03\x03", 8, false},
	{5857, "OpArbitraryFloatCbrtALTERA", "\x00\x01\x02\x03\x03\x03\x03\x03", 8, false},
	{5857, "OpArbitraryFloatCbrtINTEL", "\x00\x01\x02\x03\x03\x03\x03\x03", 8, false},
	{5858, "OpArbitraryFloatHypotALTERA", "\x00\x01\x02\x03\x02\x03\x03\x03\x03\x03", 10, false},
	{5858, "OpArbitraryFloatHypotINTEL", "\x00\x01\x02\x03\x02\x03\x03\x03\x03\x03", 10, false},
	{5859, "OpArbitraryFloatSqrtALTERA", "\x00\x01\x02\x03\x03\x03\x03\x03", 8, false},
	{5859, "OpArbitraryFloatSqrtINTEL", "\x00\x01\x02\x03\x03\x03\x03\x03", 8, false},
	{5860, "OpArbitraryFloatLogINTEL", "\x00\x01\x02\x03\x03\x03\x03\x03", 8, false},
	{5861, "OpArbitraryFloatLog2INTEL", "\x00\x01\x02\x03\x03\x03\x03\x03", 8, false},
	{5862, "OpArbitraryFloatLog10INTEL", "\x00\x01\x02\x03\x03\x03\x03\x03", 8, false},
	{5863, "OpArbitraryFloatLog1pINTEL", "\x00\x01\x02\x03\x03\x03\x03\x03", 8, false},
	{5864, "OpArbitraryFloatExpINTEL", "\x00\x01\x02\x03\x03\x03\x03\x03", 8, false},
	{5865, "OpArbitraryFloatExp2INTEL", "\x00\x01\x02\x03\x03\x03\x03\x03", 8, false},
	{5866, "OpArbitraryFloatExp10INTEL", "\x00\x01\x02\x03\x03\x03\x03\x03", 8, false},
	{5867, "OpArbitraryFloatExpm1INTEL", "\x00\x01\x02\x03\x03\x03\x03\x03", 8, false},
	{5868, "OpArbitraryFloatSinINTEL", "\x00\x01\x02\x03\x03\x03\x03\x03", 8, false},
	{5869, "OpArbitraryFloatCosINTEL", "\x00\x01\x02\x03\x03\x03\x03\x03", 8, false},
	{5870, "OpArbitraryFloatSinCosINTEL", "\x00\x01\x02\x03\x03\x03\x03\x03", 8, false},
	{5871, "OpArbitraryFloatSinPiINTEL", "\x00\x01\x02\x03\x03\x03\x03\x03", 8, false},
	{5872, "OpArbitraryFloatCosPiINTEL", "\x00\x01\x02\x03\x03\x03\x03\x03", 8, false},
	{5873, "OpArbitraryFloatASinINTEL", "\x00\x01\x02\x03\x03\x03\x03\x03", 8, false},
	{5874, "OpArbitraryFloatASinPiINTEL", "\x00\x01\x02\x03\x03\x03\x03\x03", 8, false},
	{5875, "OpArbitraryFloatACosINTEL", "\x00\x01\x02\x03\x03\x03\x03\x03", 8, false},
	{5876, "OpArbitraryFloatACosPiINTEL", "\x00\x01\x02\x03\x03\x03\x03\x03", 8, false},
	{5877, "OpArbitraryFloatATanINTEL", "\x00\x01\x02\x03\x03\x03\x03\x03", 8, false},
	{5878, "OpArbitraryFloatATanPiINTEL", "\x00\x01\x02\x03\x03\x03\x03\x03", 8, false},
	{5879, "OpArbitraryFloatATan2INTEL", "\x00\x01\x02\x03\x02\x03\x03\x03\x03\x03", 10, false},
	{5880, "OpArbitraryFloatPowINTEL", "\x00\x01\x02\x03\x02\x03\x03\x03\x03\x03", 10, false},
	{5881, "OpArbitraryFloatPowRINTEL", "\x00\x01\x02\x03\x02\x03\x03\x03\x03\x03", 10, false},
	{5882, "OpArbitraryFloatPowNINTEL", "\x00\x01\x02\x03\x02\x03\x03\x03\x03\x03", 10, false},
	{5887, "OpLoopControlINTEL", "\x03", 0, true},
	{5911, "OpAliasDomainDeclINTEL", "\x01\x02", 1, false},
	{5912, "OpAliasScopeDeclINTEL", "\x01\x02\x02", 2, false},
	{5913, "OpAliasScopeListDeclINTEL", "\x01\x02", 1, true},
	{5923, "OpFixedSqrtALTERA", "\x00\x01\x02\x03\x03\x03\x03\x03", 8, false},
	{5923, "OpFixedSqrtINTEL", "\x00\x01\x02\x03\x03\x03\x03\x03", 8, false},
	{5924, "OpFixedRecipALTERA", "\x00\x01\x02\x03\x03\x03\x03\x03", 8, false},
	{5924, "OpFixedRecipINTEL", "\x00\x01\x02\x03\x03\x03\x03\x03", 8, false},
	{5925, "OpFixedRsqrtALTERA", "\x00\x01\x02\x03\x03\x03\x03\x03", 8, false},
	{5925, "OpFixedRsqrtINTEL", "\x00\x01\x02\x03\x03\x03\x03\x03", 8, false},
	{5926, "OpFixedSinALTERA", "\x00\x01\x02\x03\x03\x03\x03\x03", 8, false},
	{5926, "OpFixedSinINTEL", "\x00\x01\x02\x03\x03\x03\x03\x03", 8, false},
	{5927, "OpFixedCosALTERA", "\x00\x01\x02\x03\x03\x03\x03\x03", 8, false},
	{5927, "OpFixedCosINTEL", "\x00\x01\x02\x03\x03\x03\x03\x03", 8, false},
	{5928, "OpFixedSinCosALTERA", "\x00\x01\x02\x03\x03\x03\x03\x03", 8, false},
	{5928, "OpFixedSinCosINTEL", "\x00\x01\x02\x03\x03\x03\x03\x03", 8, false},
	{5929, "OpFixedSinPiALTERA", "\x00\x01\x02\x03\x03\x03\x03\x03", 8, false},
	{5929, "OpFixedSinPiINTEL", "\x00\x01\x02\x03\x03\x03\x03\x03", 8, false},
	{5930, "OpFixedCosPiALTERA", "\x00\x01\x02\x03\x03\x03\x03\x03", 8, false},
	{5930, "OpFixedCosPiINTEL", "\x00\x01\x02\x03\x03\x03\x03\x03", 8, false},
	{5931, "OpFixedSinCosPiALTERA", "\x00\x01\x02\x03\x03\x03\x03\x03", 8, false},
	{5931, "OpFixedSinCosPiINTEL", "\x00\x01\x02\x03\x03\x03\x03\x03", 8, false},
	{5932, "OpFixedLogALTERA", "\x00\x01\x02\x03\x03\x03\x03\x03", 8, false},
	{5932, "OpFixedLogINTEL", "\x00\x01\x02\x03\x03\x03\x03\x03", 8, false},
	{5933, "OpFixedExpALTERA", "\x00\x01\x02\x03\x03\x03\x03\x03", 8, false},
	{5933, "OpFixedExpINTEL", "\x00\x01\x02\x03\x03\x03\x03\x03", 8, false},
	{5934, "OpPtrCastToCrossWorkgroupALTERA", "\x00\x01\x02", 3, false},
	{5934, "OpPtrCastToCrossWorkgroupINTEL", "\x00\x01\x02", 3, false},
	{5938, "OpCrossWorkgroupCastToPtrALTERA", "\x00\x01\x02", 3, false},
	{5938, "OpCrossWorkgroupCastToPtrINTEL", "\x00\x01\x02", 3, false},
	{5946, "OpReadPipeBlockingALTERA", "\x00\x01\x02\x02", 4, false},
	{5946, "OpReadPipeBlockingINTEL", "\x00\x01\x02\x02", 4, false},
	{5947, "OpWritePipeBlockingALTERA", "\x00\x01\x02\x02", 4, false},
	{5947, "OpWritePipeBlockingINTEL", "\x00\x01\x02\x02", 4, false},
	{5949, "OpFPGARegALTERA", "\x00\x01\x02", 3, false},
	{5949, "OpFPGARegINTEL", "\x00\x01\x02", 3, false},
	{6016, "OpRayQueryGetRayTMinKHR", "\x00\x01\x02", 3, false},
	{6017, "OpRayQueryGetRayFlagsKHR", "\x00\x01\x02", 3, false},
	{6018, "OpRayQueryGetIntersectionTKHR", "\x00\x01\x02\x02", 4, false},
	{6019, "OpRayQueryGetIntersectionInstanceCustomIndexKHR", "\x00\x01\x02\x02", 4, false},
	{6020, "OpRayQueryGetIntersectionInstanceIdKHR", "\x00\x01\x02\x02", 4, false},
	{6021, "OpRayQueryGetIntersectionInstanceShaderBindingTableRecordOffsetKHR", "\x00\x01\x02\x02", 4, false},
	{6022, "OpRayQueryGetIntersectionGeometryIndexKHR", "\x00\x01\x02\x02", 4, false},
	{6023, "OpRayQueryGetIntersectionPrimitiveIndexKHR", "\x00\x01\x02\x02", 4, false},
	{6024, "OpRayQueryGetIntersectionBarycentricsKHR", "\x00\x01\x02\x02", 4, false},
	{6025, "OpRayQueryGetIntersectionFrontFaceKHR", "\x00\x01\x02\x02", 4, false},
	{6026, "OpRayQueryGetIntersectionCandidateAABBOpaqueKHR", "\x00\x01\x02", 3, false},
	{6027, "OpRayQueryGetIntersectionObjectRayDirectionKHR", "\x00\x01\x02\x02", 4, false},
	{6028, "OpRayQueryGetIntersectionObjectRayOriginKHR", "\x00\x01\x02\x02", 4, false},
	{6029, "OpRayQueryGetWorldRayDirectionKHR", "\x00\x01\x02", 3, false},
	{6030, "OpRayQueryGetWorldRayOriginKHR", "\x00\x01\x02", 3, false},
	{6031, "OpRayQueryGetIntersectionObjectToWorldKHR", "\x00\x01\x02\x02", 4, false},
	{6032, "OpRayQueryGetIntersectionWorldToObjectKHR", "\x00\x01\x02\x02", 4, false},
	{6035, "OpAtomicFAddEXT", "\x00\x01\x02\x02\x02\x02", 6, false},
	{6086, "OpTypeBufferSurfaceINTEL", "\x01\x28", 2, false},
	{6090, "OpTypeStructContinuedINTEL", "\x02", 0, true},
	{6091, "OpConstantCompositeContinuedINTEL", "\x02", 0, true},
	{6092, "OpSpecConstantCompositeContinuedINTEL", "\x02", 0, true},
	{6096, "OpCompositeConstructContinuedINTEL", "\x00\x01\x02", 2, true},
	{6116, "OpConvertFToBF16INTEL", "\x00\x01\x02", 3, false},
	{6117, "OpConvertBF16ToFINTEL", "\x00\x01\x02", 3, false},
	{6142, "OpControlBarrierArriveINTEL", "\x02\x02\x02", 3, false},
	{6143, "OpControlBarrierWaitINTEL", "\x02\x02\x02", 3, false},
	{6145, "OpArithmeticFenceEXT", "\x00\x01\x02", 3, false},
	{6163, "OpTaskSequenceCreateALTERA", "\x00\x01\x02\x03\x03\x03\x03", 7, false},
	{6163, "OpTaskSequenceCreateINTEL", "\x00\x01\x02\x03\x03\x03\x03", 7, false},
	{6164, "OpTaskSequenceAsyncALTERA", "\x02\x02", 1, true},
	{6164, "OpTaskSequenceAsyncINTEL", "\x02\x02", 1, true},
	{6165, "OpTaskSequenceGetALTERA", "\x00\x01\x02", 3, false},
	{6165, "OpTaskSequenceGetINTEL", "\x00\x01\x02", 3, false},
	{6166, "OpTaskSequenceReleaseALTERA", "\x02", 1, false},
	{6166, "OpTaskSequenceReleaseINTEL", "\x02", 1, false},
	{6199, "OpTypeTaskSequenceALTERA", "\x01", 1, false},
	{6199, "OpTypeTaskSequenceINTEL", "\x01", 1, false},
	{6221, "OpSubgroupBlockPrefetchINTEL", "\x02\x02\x11", 2, false},
	{6231, "OpSubgroup2DBlockLoadINTEL", "\x02\x02\x02\x02\x02\x02\x02\x02\x02\x02", 10, false},
	{6232, "OpSubgroup2DBlockLoadTransformINTEL", "\x02\x02\x02\x02\x02\x02\x02\x02\x02\x02", 10, false},
	{6233, "OpSubgroup2DBlockLoadTransposeINTEL", "\x02\x02\x02\x02\x02\x02\x02\x02\x02\x02", 10, false},
	{6234, "OpSubgroup2DBlockPrefetchINTEL", "\x02\x02\x02\x02\x02\x02\x02\x02\x02", 9, false},
	{6235, "OpSubgroup2DBlockStoreINTEL", "\x02\x02\x02\x02\x02\x02\x02\x02\x02\x02", 10, false},
	{6237, "OpSubgroupMatrixMultiplyAccumulateINTEL", "\x00\x01\x02\x02\x02\x02\x3f", 6, false},
	{6242, "OpBitwiseFunctionINTEL", "\x00\x01\x02\x02\x02\x02", 6, false},
	{6244, "OpUntypedVariableLengthArrayINTEL", "\x00\x01\x02\x02", 4, false},
	{6248, "OpConditionalExtensionINTEL", "\x02\x04", 2, false},
	{6249, "OpConditionalEntryPointINTEL", "\x02\x17\x02\x04\x02", 4, true},
	{6250, "OpConditionalCapabilityINTEL", "\x02\x30", 2, false},
	{6251, "OpSpecConstantTargetINTEL", "\x00\x01\x03\x03", 3, true},
	{6252, "OpSpecConstantArchitectureINTEL", "\x00\x01\x03\x03\x03\x03", 6, false},
	{6253, "OpSpecConstantCapabilitiesINTEL", "\x00\x01\x30", 2, true},
	{6254, "OpConditionalCopyObjectINTEL", "\x00\x01\x02", 2, true},
	{6401, "OpGroupIMulKHR", "\x00\x01\x02\x2e\x02", 5, false},
	{6402, "OpGroupFMulKHR", "\x00\x01\x02\x2e\x02", 5, false},
	{6403, "OpGroupBitwiseAndKHR", "\x00\x01\x02\x2e\x02", 5, false},
	{6404, "OpGroupBitwiseOrKHR", "\x00\x01\x02\x2e\x02", 5, false},
	{6405, "OpGroupBitwiseXorKHR", "\x00\x01\x02\x2e\x02", 5, false},
	{6406, "OpGroupLogicalAndKHR", "\x00\x01\x02\x2e\x02", 5, false},
	{6407, "OpGroupLogicalOrKHR", "\x00\x01\x02\x2e\x02", 5, false},
	{6408, "OpGroupLogicalXorKHR", "\x00\x01\x02\x2e\x02", 5, false},
	{6426, "OpRoundFToTF32INTEL", "\x00\x01\x02", 3, false},
	{6428, "OpMaskedGatherINTEL", "\x00\x01\x02\x03\x02\x02", 6, false},
	{6429, "OpMaskedScatterINTEL", "\x02\x02\x03\x02", 4, false},
	{6529, "OpConvertHandleToImageINTEL", "\x00\x01\x02", 3, false},
	{6530, "OpConvertHandleToSamplerINTEL", "\x00\x01\x02", 3, false},
	{6531, "OpConvertHandleToSampledImageINTEL", "\x00\x01\x02", 3, false},
	{6916, "OpFDot2MixAcc32VALVE", "\x00\x01\x02\x02\x02", 5, false},
	{6917, "OpFDot2MixAcc16VALVE", "\x00\x01\x02\x02\x02", 5, false},
	{6918, "OpFDot4MixAcc32VALVE", "\x00\x01\x02\x02\x02", 5, false},
}

var standardFunctions = Enumeration{"GLSL.std.450 instruction", false, []Enumerant{
	{"Round", 1, ""},
	{"RoundEven", 2, ""},
	{"Trunc", 3, ""},
	{"FAbs", 4, ""},
	{"SAbs", 5, ""},
	{"FSign", 6, ""},
	{"SSign", 7, ""},
	{"Floor", 8, ""},
	{"Ceil", 9, ""},
	{"Fract", 10, ""},
	{"Radians", 11, ""},
	{"Degrees", 12, ""},
	{"Sin", 13, ""},
	{"Cos", 14, ""},
	{"Tan", 15, ""},
	{"Asin", 16, ""},
	{"Acos", 17, ""},
	{"Atan", 18, ""},
	{"Sinh", 19, ""},
	{"Cosh", 20, ""},
	{"Tanh", 21, ""},
	{"Asinh", 22, ""},
	{"Acosh", 23, ""},
	{"Atanh", 24, ""},
	{"Atan2", 25, ""},
	{"Pow", 26, ""},
	{"Exp", 27, ""},
	{"Log", 28, ""},
	{"Exp2", 29, ""},
	{"Log2", 30, ""},
	{"Sqrt", 31, ""},
	{"InverseSqrt", 32, ""},
	{"Determinant", 33, ""},
	{"MatrixInverse", 34, ""},
	{"Modf", 35, ""},
	{"ModfStruct", 36, ""},
	{"FMin", 37, ""},
	{"UMin", 38, ""},
	{"SMin", 39, ""},
	{"FMax", 40, ""},
	{"UMax", 41, ""},
	{"SMax", 42, ""},
	{"FClamp", 43, ""},
	{"UClamp", 44, ""},
	{"SClamp", 45, ""},
	{"FMix", 46, ""},
	{"IMix", 47, ""},
	{"Step", 48, ""},
	{"SmoothStep", 49, ""},
	{"Fma", 50, ""},
	{"Frexp", 51, ""},
	{"FrexpStruct", 52, ""},
	{"Ldexp", 53, ""},
	{"PackSnorm4x8", 54, ""},
	{"PackUnorm4x8", 55, ""},
	{"PackSnorm2x16", 56, ""},
	{"PackUnorm2x16", 57, ""},
	{"PackHalf2x16", 58, ""},
	{"PackDouble2x32", 59, ""},
	{"UnpackSnorm2x16", 60, ""},
	{"UnpackUnorm2x16", 61, ""},
	{"UnpackHalf2x16", 62, ""},
	{"UnpackSnorm4x8", 63, ""},
	{"UnpackUnorm4x8", 64, ""},
	{"UnpackDouble2x32", 65, ""},
	{"Length", 66, ""},
	{"Distance", 67, ""},
	{"Cross", 68, ""},
	{"Normalize", 69, ""},
	{"FaceForward", 70, ""},
	{"Reflect", 71, ""},
	{"Refract", 72, ""},
	{"FindILsb", 73, ""},
	{"FindSMsb", 74, ""},
	{"FindUMsb", 75, ""},
	{"InterpolateAtCentroid", 76, ""},
	{"InterpolateAtSample", 77, ""},
	{"InterpolateAtOffset", 78, ""},
	{"NMin", 79, ""},
	{"NMax", 80, ""},
	{"NClamp", 81, ""},
}}
