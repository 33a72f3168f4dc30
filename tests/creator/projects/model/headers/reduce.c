int reductions;
