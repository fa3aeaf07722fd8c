"""The models, messages, limits and errors that every part of LivingKB agrees on."""
