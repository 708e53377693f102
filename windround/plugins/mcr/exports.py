from django.utils.translation import gettext_noop

from publishing.exports.kinds import Export
from windround.plugins.mcr.ema import report

EXPORTS = [
    Export(
        "ema",
        gettext_noop("EMA report"),
        gettext_noop("The results for the European ranking, with the MERS weight."),
        report.listing,
        public=False,
        route="ema",
        lacks=report.lacks,
    )
]
