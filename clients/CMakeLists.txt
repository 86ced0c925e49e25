wayfarer_add_folders()
