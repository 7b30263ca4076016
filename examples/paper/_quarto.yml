project:
  title: Street trees and summer heat
bibliography: references.bib
