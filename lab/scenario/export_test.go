package scenario

// Paste is for the tests that need a lab: labtest imports this package, so they live outside it.
var Paste = paste
