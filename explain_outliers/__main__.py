import sys

from explain_outliers.cli import main

if __name__ == "__main__":
    sys.exit(main())
