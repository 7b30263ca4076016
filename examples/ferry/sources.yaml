# Every source here is fiction. A key maps to the source's text, or to an entry that says where the text is.
1:
  title: Skerrow Harbour Authority, annual report
  date: 2026-01-20
  file: papers/annual-report.txt
minutes:
  title: Minutes of the harbour committee
  date: 2026-02-03
  file: papers/minutes.md
survey:
  title: Islanders' travel survey
  date: 2025-11-14
  text: >-
    The survey reached 1,140 islanders in October 2025. Of these islanders, 58% said that they use the ferry every week.
    A later last sailing might help islanders who work evening shifts.
