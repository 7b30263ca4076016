# The links in the article need no entry. This interview is fiction, as they are.
interview:
  title: Interview with the chief engineer of the Wenlow Rivers Board
  date: 2026-02-24
  file: interview.vtt
