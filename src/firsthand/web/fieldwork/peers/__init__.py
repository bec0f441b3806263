"""Moderated notes of support between participants."""
