# This file makes the folder a project, so that its snapshots are kept in its own .citeproof/.
{}
