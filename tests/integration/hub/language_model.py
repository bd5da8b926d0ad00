"""transformers' and PEFT's side of language_model.test.ts. Each command prints JSON."""

import json
import sys
from pathlib import Path

import peft
import safetensors.torch
import torch
import transformers

command, name, folder = sys.argv[1], sys.argv[2], Path(sys.argv[3])
STEPS, BATCH, LENGTH = 20, 2, 96


def load(source: str | Path) -> transformers.PreTrainedModel:
    return transformers.AutoModelForCausalLM.from_pretrained(source, dtype=torch.float32)


def train() -> object:
    """Fine-tunes on the chats, and saves the first adapter and the batches. Only the replies count in the loss."""
    tokenizer = transformers.AutoTokenizer.from_pretrained(name)
    chats = json.loads((folder / "chats.json").read_text())[: STEPS * BATCH]
    encoded = tokenizer.apply_chat_template(
        chats, padding="max_length", truncation=True, max_length=LENGTH, return_tensors="pt"
    )
    tokens, mask = encoded["input_ids"], encoded["attention_mask"]
    labels = tokens.masked_fill(mask == 0, -100)
    for row, chat in zip(labels, chats, strict=True):
        row[: len(tokenizer.apply_chat_template(chat[:-1], add_generation_prompt=True)["input_ids"])] = -100
    batches = {
        key: t.view(STEPS, BATCH, LENGTH) for key, t in {"tokens": tokens, "mask": mask, "labels": labels}.items()
    }
    safetensors.torch.save_file(batches, folder / "batches.safetensors")

    torch.manual_seed(0)
    model = peft.get_peft_model(load(name), peft.LoraConfig(r=8, lora_alpha=16, task_type="CAUSAL_LM")).train()
    model.save_pretrained(str(folder / "first"))
    optimizer = torch.optim.AdamW(model.parameters(), lr=1e-3)
    losses = []
    for step in range(STEPS):
        optimizer.zero_grad()
        loss = model(batches["tokens"][step], attention_mask=batches["mask"][step], labels=batches["labels"][step]).loss
        loss.backward()
        optimizer.step()
        losses.append(loss.item())
    return losses


def use() -> object:
    """Runs what everygrad saved: the merged model with its tokenizer, and the adapter."""
    tokenizer = transformers.AutoTokenizer.from_pretrained(folder / "merged")
    chat = json.loads((folder / "chats.json").read_text())[0][:-1]
    prompt = tokenizer.apply_chat_template(chat, add_generation_prompt=True, return_tensors="pt")
    merged, base = load(folder / "merged"), load(name)
    logits, base_logits = merged(**prompt).logits, base(**prompt).logits
    adapted_logits = peft.PeftModel.from_pretrained(base, folder / "tuned")(**prompt).logits
    reply = merged.generate(**prompt, max_new_tokens=24, do_sample=False)[0, prompt["input_ids"].shape[1] :]
    return {
        "reply": tokenizer.decode(reply, skip_special_tokens=True),
        "fromBase": (logits - base_logits).abs().max().item(),
        "fromAdapted": (logits - adapted_logits).abs().max().item(),
    }


print(json.dumps({"train": train, "use": use}[command]()))
