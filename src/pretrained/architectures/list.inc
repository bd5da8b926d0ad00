// Every file of this folder, and the values of `model_type` that it builds; or of `architecture`, for timm's models.
// The file NAME.cpp defines `make_NAME`.
EVERYGRAD_ARCHITECTURE(bert, "bert", "roberta", "xlm-roberta")
EVERYGRAD_ARCHITECTURE(dinov2, "dinov2")
EVERYGRAD_ARCHITECTURE(distilbert, "distilbert")
EVERYGRAD_ARCHITECTURE(gemma3, "gemma3", "gemma3_text")
EVERYGRAD_ARCHITECTURE(gpt2, "gpt2")
EVERYGRAD_ARCHITECTURE(llama, "llama", "mistral", "qwen2", "qwen3")
EVERYGRAD_ARCHITECTURE(modernbert, "modernbert")
EVERYGRAD_ARCHITECTURE(mpnet, "mpnet")
EVERYGRAD_ARCHITECTURE(resnet, "resnet", "resnet18", "resnet34", "resnet50")
EVERYGRAD_ARCHITECTURE(vit, "vit")
EVERYGRAD_ARCHITECTURE(whisper, "whisper")
