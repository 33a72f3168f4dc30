TEMPLATE = subdirs
SUBDIRS = app headers
