"""What PyTorch makes of the pretrained models.

usage: reference.py models OUT.safetensors TEXTS.json | adapter FOLDER OUT.safetensors
"""

import json
import sys
from pathlib import Path

import peft
import timm
import torch
import transformers
from safetensors.torch import save_file

GPT2, RESNET = "distilbert/distilgpt2", "timm/resnet18.a1_in1k"
TOKENS = torch.tensor([[464, 2068, 7586, 21831, 18045, 625], [15496, 11, 616, 1438, 318, 50256]])


def models(out: str, texts: str) -> None:
    gpt = transformers.AutoModelForCausalLM.from_pretrained(GPT2).eval()
    tokenizer = transformers.AutoTokenizer.from_pretrained(GPT2)
    images = torch.randn(2, 3, 224, 224, generator=torch.Generator().manual_seed(0))
    tensors = {
        "tokens": TOKENS,
        "logits": gpt(TOKENS).logits,
        "greedy": gpt.generate(TOKENS[:1], max_new_tokens=20, do_sample=False),
        "images": images,
        "classes": timm.create_model(f"hf_hub:{RESNET}", pretrained=True).eval()(images),
    }
    for i, text in enumerate(json.loads(Path(texts).read_text())):
        tensors[f"text{i}"] = torch.tensor(tokenizer(text).input_ids)
    save_file(tensors, out)


def adapter(folder: str, out: str) -> None:
    """Loads our adapter, and saves it again as PEFT does."""
    model = peft.AutoPeftModelForCausalLM.from_pretrained(folder).eval()
    save_file({"tokens": TOKENS, "logits": model(TOKENS).logits}, out)
    model.save_pretrained(f"{folder}/again")


with torch.no_grad():
    {"models": models, "adapter": adapter}[sys.argv[1]](*sys.argv[2:])
