"""The core 5e rules, and the slots that house rules fill."""
