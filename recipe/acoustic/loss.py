"""The CTC loss over several languages."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from . import phones
from .batches import Batch
from .network import WIDTH

_INDEX = {phone: index for index, phone in enumerate(phones.ALL)}
_SHORT, _LONG = slice(_INDEX["a"], _INDEX["u"] + 1), slice(_INDEX["a:"], _INDEX["u:"] + 1)
_IMPOSSIBLE = -1e4


class Loss(nn.Module):
    """Lets other languages teach the encoder about voices without bending the Slovak outputs.

    Each language but Slovak and Czech adds a correction of its own to the logits, and is not asked
    about vowel length.
    """

    def __init__(self, languages: set[str]) -> None:
        super().__init__()
        foreign = sorted(languages - set(phones.WITH_VOWEL_LENGTH))
        self.corrections = nn.ParameterDict({f"of_{name}": torch.zeros(WIDTH, len(phones.ALL)) for name in foreign})

    def forward(self, batch: Batch, encoded: Tensor, logits: Tensor) -> Tensor:
        """Return the loss per frame of the batch."""
        examples = batch.examples
        parts = zip(examples, batch.split(encoded), batch.split(logits), strict=True)
        log_probs = [self._in_language(e.language, hidden, scores).log_softmax(-1) for e, hidden, scores in parts]
        total = functional.ctc_loss(
            nn.utils.rnn.pad_sequence(log_probs),
            torch.tensor([_INDEX[phone] for example in examples for phone in example.phones], dtype=torch.long),
            [example.frames for example in examples],
            [len(example.phones) for example in examples],
            reduction="sum",
            zero_infinity=True,
        )
        return total / len(logits)

    def _in_language(self, language: str, encoded: Tensor, logits: Tensor) -> Tensor:
        adjusted = logits.clone()
        if language == "sk":
            adjusted[:, len(phones.SLOVAK) :] = _IMPOSSIBLE
        elif language not in phones.WITH_VOWEL_LENGTH:
            adjusted[:, _SHORT] = torch.logaddexp(logits[:, _SHORT], logits[:, _LONG])
            adjusted[:, _LONG] = _IMPOSSIBLE
            adjusted = adjusted + encoded @ self.corrections[f"of_{language}"]
        return adjusted
