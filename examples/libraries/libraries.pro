# Device code that calls across static libraries: app links montecarlo, whose kernel calls random.
TEMPLATE = subdirs
SUBDIRS  = random montecarlo app

montecarlo.depends = random
app.depends        = montecarlo
