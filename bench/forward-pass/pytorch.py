"""Reads a JSON pair of texts from each line, and answers with PyTorch's logits and the time of the forward pass."""

import json
import sys
import time

import torch
from transformers import AutoModelForSequenceClassification, AutoTokenizer

folder, threads = sys.argv[1:]
torch.set_num_threads(int(threads))
tokenizer = AutoTokenizer.from_pretrained(folder)
model = AutoModelForSequenceClassification.from_pretrained(folder, dtype=torch.float32).eval()

for line in sys.stdin:
    pair = json.loads(line)
    tokens = tokenizer(pair["premise"], pair["hypothesis"], return_tensors="pt")
    with torch.inference_mode():
        started = time.perf_counter()
        outputs = model(**tokens).logits[0].tolist()
        ms = 1000 * (time.perf_counter() - started)
    logits = {model.config.id2label[i]: output for i, output in enumerate(outputs)}
    print(json.dumps({"logits": logits, "ms": ms, "tokens": tokens.input_ids.shape[1]}), flush=True)
