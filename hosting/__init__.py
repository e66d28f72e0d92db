"""The page as a folder for any static host: python -m hosting"""
