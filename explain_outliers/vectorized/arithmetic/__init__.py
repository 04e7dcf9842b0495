"""The data as floats of known error, and whole numbers for when floats leave a doubt."""
