"""An assessment as `--json` and the API give it."""

from typing import Any

from textspur.reuse.records import passage_record
from textspur.screening.archive import Archive
from textspur.screening.assessment import Assessment, Match


def match_records(assessment: Assessment, archive: Archive) -> list[dict[str, Any]]:
    """One for each source that is a finding. An identical file comes first."""
    return [_record(assessment, match, archive) for match in assessment.matches if match.is_finding]


def _record(assessment: Assessment, match: Match, archive: Archive) -> dict[str, Any]:
    source = match.source
    names = assessment.work.path, source.path
    documents = assessment.document, archive.texts[source.document_key].document
    return {
        "source_path": source.path,
        "source_collection": source.collection,
        "source_version": source.version,
        "is_identical": match.is_identical,
        "share": match.share,
        "own_share": match.own_share,
        "overall_share": assessment.share,
        "traces": match.traces,
        "passages": [passage_record(one, names, documents) for one in match.passages],
    }
