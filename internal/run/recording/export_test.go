package recording

var Must, Fixture = must, fixture
