"""Running totals. A career is the sum of its summaries' tallies, so reading it takes constant time."""

from collections import Counter, defaultdict
from collections.abc import Mapping

from companion_api.common.storage import CareerRepository, Summary


def replace_summaries(repository: CareerRepository, summaries_by_table: Mapping[str, list[Summary]]) -> None:
    """Replace each table's summaries, and update each section of a career once, by the total difference."""
    differences: defaultdict[tuple[str, str], Counter[str]] = defaultdict(Counter)
    for table_id, summaries in summaries_by_table.items():
        seats = {summary.seat for summary in summaries}
        for old_summary in repository.list_summaries(table_id):
            for section, counts in old_summary.tally.items():
                differences[old_summary.profile_id, section].subtract(counts)
            if old_summary.seat not in seats:
                repository.delete_summary(old_summary)
        for summary in summaries:
            for section, counts in summary.tally.items():
                differences[summary.profile_id, section].update(counts)
            repository.save_summary(summary)
    for (profile_id, section), difference in differences.items():
        totals = repository.read_section(profile_id, section)
        totals.update(difference)
        repository.write_section(profile_id, section, totals)
