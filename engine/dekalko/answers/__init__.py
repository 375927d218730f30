"""Is this typed answer right, close or wrong?"""
