package run

// Release is this build's version. Recordings name it, and "make dist" names its files by it.
const Release = "1.2.0"
