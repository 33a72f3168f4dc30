void shared(int) { }
