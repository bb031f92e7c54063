// Builds elements.
