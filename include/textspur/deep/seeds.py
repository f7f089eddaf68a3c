"""Seeding by meaning: the sentences of two texts that may correspond."""

import faiss
import numpy as np

from textspur.reuse.arrays import Floats, Integers
from textspur.reuse.seeds import Seeds

# A sentence's nearest are seeds. The next ones show how near its mere subject comes.
SEEDS, NEIGHBOURS = 3, 12
# A seed weighs by its cosine and its lead over those others, as far as their sum is above FAINT.
FAINT, LARGEST_LEAD, SCALE = 0.65, 0.35, 10.0

# Its idle threads spin, which on a busy machine costs more than they bring.
faiss.omp_set_num_threads(1)


def sentence_seeds(a: Floats, b: Floats) -> Seeds:
    """`a` and `b` have a row for each sentence, and the seeds count in sentences."""
    own_a, near_b, cosines_a, usual_a = _nearest(a, b)
    own_b, near_a, cosines_b, usual_b = _nearest(b, a)
    in_a, in_b = np.concatenate((own_a, near_a)), np.concatenate((near_b, own_b))
    cosines = np.concatenate((cosines_a, cosines_b))
    lead = np.minimum(cosines - (usual_a[in_a] + usual_b[in_b]) / 2, LARGEST_LEAD)
    weight = SCALE * (cosines + lead - FAINT)
    return Seeds(in_a, in_b, weight).select(weight > 0)


def _nearest(rows: Floats, others: Floats) -> tuple[Integers, Integers, Floats, Floats]:
    count = min(NEIGHBOURS, len(others))
    cosines, nearest = faiss.knn(rows, others, count, faiss.METRIC_INNER_PRODUCT)
    seeds = min(SEEDS, count - 1)
    own, usual = np.arange(len(rows)).repeat(seeds), cosines[:, seeds:].mean(axis=1)
    return own, nearest[:, :seeds].ravel(), cosines[:, :seeds].ravel(), usual
