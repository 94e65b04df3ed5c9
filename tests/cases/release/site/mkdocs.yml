site_name: Tides
