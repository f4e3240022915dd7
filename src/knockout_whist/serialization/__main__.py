"""Print the JSON Schema."""

import json

from . import schema

if __name__ == "__main__":
    print(json.dumps(schema(), indent=2))
