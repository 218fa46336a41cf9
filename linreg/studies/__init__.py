"""Many fits at once: accuracy sweeps, timings and resampling."""
