# Generated from the proto files by `make generate`. DO NOT EDIT.
